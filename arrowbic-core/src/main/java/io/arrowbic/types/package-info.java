/** The built-in types, each written on the same SPI as a user's. */
@NullMarked
package io.arrowbic.types;

import org.jspecify.annotations.NullMarked;
