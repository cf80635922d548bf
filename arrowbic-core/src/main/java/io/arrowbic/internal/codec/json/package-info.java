/** Codecs for JSON text, and the JSON form of any value. */
@NullMarked
package io.arrowbic.internal.codec.json;

import org.jspecify.annotations.NullMarked;
