/** The SPI for custom types. The built-in types are written on it too. */
@NullMarked
package io.arrowbic.registry;

import org.jspecify.annotations.NullMarked;
