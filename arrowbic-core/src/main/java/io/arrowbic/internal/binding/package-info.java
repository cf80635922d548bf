/** A Java type together with its Field and its data. */
@NullMarked
package io.arrowbic.internal.binding;

import org.jspecify.annotations.NullMarked;
