/** Encoders and decoders for Arrow's layouts, which the built-in types share. */
@NullMarked
package io.arrowbic.internal.storage;

import org.jspecify.annotations.NullMarked;
