/** Small gaps in the JDK. */
@NullMarked
package io.arrowbic.internal.lang;

import org.jspecify.annotations.NullMarked;
