/** Codecs for columns that have no children. */
@NullMarked
package io.arrowbic.internal.codec.leaf;

import org.jspecify.annotations.NullMarked;
