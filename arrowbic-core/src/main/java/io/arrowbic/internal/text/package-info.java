/** Text for messages and terminals. */
@NullMarked
package io.arrowbic.internal.text;

import org.jspecify.annotations.NullMarked;
