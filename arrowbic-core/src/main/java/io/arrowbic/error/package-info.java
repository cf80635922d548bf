/**
 * The exceptions that Arrowbic throws.
 *
 * @serial exclude
 */
@NullMarked
package io.arrowbic.error;

import org.jspecify.annotations.NullMarked;
