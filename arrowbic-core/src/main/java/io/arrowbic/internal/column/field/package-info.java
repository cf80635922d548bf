/** Makes and describes Fields, with no data. */
@NullMarked
package io.arrowbic.internal.column.field;

import org.jspecify.annotations.NullMarked;
