/** Copies rows between chunks, from any physical form to any other. */
@NullMarked
package io.arrowbic.internal.kernel;

import org.jspecify.annotations.NullMarked;
