/**
 * Arrays to and from Arrow Java's vectors, for Flight, the C data interface and other libraries.
 */
@NullMarked
package io.arrowbic.interop;

import org.jspecify.annotations.NullMarked;
