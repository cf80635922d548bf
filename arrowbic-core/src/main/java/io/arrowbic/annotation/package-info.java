/** How a field or an enum constant is stored, said on it or through the builder. */
@NullMarked
package io.arrowbic.annotation;

import org.jspecify.annotations.NullMarked;
