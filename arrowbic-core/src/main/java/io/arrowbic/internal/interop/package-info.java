/** Items to and from Arrow Java's roots, vectors and readers. */
@NullMarked
package io.arrowbic.internal.interop;

import org.jspecify.annotations.NullMarked;
