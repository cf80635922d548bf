/** Not API: nothing here or below may be used from outside Arrowbic. */
@NullMarked
package io.arrowbic.internal;

import org.jspecify.annotations.NullMarked;
