/** Two services that exchange items over Arrow Flight. */
@NullMarked
package io.arrowbic.recipes.flight;

import org.jspecify.annotations.NullMarked;
