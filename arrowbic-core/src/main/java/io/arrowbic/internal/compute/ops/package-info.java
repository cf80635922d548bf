/** The operations that make one array from another. */
@NullMarked
package io.arrowbic.internal.compute.ops;

import org.jspecify.annotations.NullMarked;
