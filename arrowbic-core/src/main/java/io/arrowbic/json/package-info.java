/** Items as JSON text. */
@NullMarked
package io.arrowbic.json;

import org.jspecify.annotations.NullMarked;
