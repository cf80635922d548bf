/** Checks and evaluates the expressions of filters, sorts and series. */
@NullMarked
package io.arrowbic.internal.compute.expr;

import org.jspecify.annotations.NullMarked;
