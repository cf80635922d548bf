/** The border between chunks and Arrow Java's vectors. */
@NullMarked
package io.arrowbic.internal.arrow;

import org.jspecify.annotations.NullMarked;
