/** Lazy expressions over the columns of an array or a file. */
@NullMarked
package io.arrowbic.series;

import org.jspecify.annotations.NullMarked;
