/** Arrowbic's entry point: {@link io.arrowbic.Arrowbic}. */
@NullMarked
package io.arrowbic;

import org.jspecify.annotations.NullMarked;
