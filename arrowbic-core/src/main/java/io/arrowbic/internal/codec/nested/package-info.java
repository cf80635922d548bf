/** Codecs for structs, lists, maps, unions and trees, with the generated row classes. */
@NullMarked
package io.arrowbic.internal.codec.nested;

import org.jspecify.annotations.NullMarked;
