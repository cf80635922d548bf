/** Picks a type for each Java type or stored Field, and caches the bindings. */
@NullMarked
package io.arrowbic.internal.registry;

import org.jspecify.annotations.NullMarked;
