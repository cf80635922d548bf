/** Arrays of items in Arrow memory, and the operations on them. */
@NullMarked
package io.arrowbic.array;

import org.jspecify.annotations.NullMarked;
