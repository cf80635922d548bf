/** What Jackson 2 or 3 writes for a class, and what its annotations say. */
@NullMarked
package io.arrowbic.internal.jackson;

import org.jspecify.annotations.NullMarked;
