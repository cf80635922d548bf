/** Chooses, arranges and casts the columns of items. */
@NullMarked
package io.arrowbic.internal.column.layout;

import org.jspecify.annotations.NullMarked;
