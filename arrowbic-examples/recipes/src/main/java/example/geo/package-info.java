/** A full custom type, written outside Arrowbic's packages with nothing but its public SPI. */
@NullMarked
package example.geo;

import org.jspecify.annotations.NullMarked;
