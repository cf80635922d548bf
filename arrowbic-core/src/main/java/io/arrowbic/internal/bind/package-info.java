/** Ties a Java type to a Field, and moves whole runs of items through its codec. */
@NullMarked
package io.arrowbic.internal.bind;

import org.jspecify.annotations.NullMarked;
