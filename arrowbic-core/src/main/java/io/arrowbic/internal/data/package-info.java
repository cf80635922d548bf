/** Columns and Fields, with no Java class attached. */
@NullMarked
package io.arrowbic.internal.data;

import org.jspecify.annotations.NullMarked;
