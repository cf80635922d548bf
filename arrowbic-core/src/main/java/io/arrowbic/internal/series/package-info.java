/** Evaluates a series over chunks, and over the statistics of a file. */
@NullMarked
package io.arrowbic.internal.series;

import org.jspecify.annotations.NullMarked;
