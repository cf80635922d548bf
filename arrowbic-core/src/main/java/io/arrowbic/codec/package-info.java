/** The data side of the SPI: chunks of Arrow buffers, and the codecs that write and read them. */
@NullMarked
package io.arrowbic.codec;

import org.jspecify.annotations.NullMarked;
