/** The exceptions that Arrowbic throws. */
@NullMarked
package io.arrowbic.error;

import org.jspecify.annotations.NullMarked;
