/** Copies rows of any type into new chunks. */
@NullMarked
package io.arrowbic.internal.column.copy;

import org.jspecify.annotations.NullMarked;
