/** The operations of an array, on columns alone: no item is built. */
@NullMarked
package io.arrowbic.internal.ops;

import org.jspecify.annotations.NullMarked;
