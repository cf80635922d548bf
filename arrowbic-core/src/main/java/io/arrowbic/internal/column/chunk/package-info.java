/** Holds, reads and validates chunks of any type. */
@NullMarked
package io.arrowbic.internal.column.chunk;

import org.jspecify.annotations.NullMarked;
