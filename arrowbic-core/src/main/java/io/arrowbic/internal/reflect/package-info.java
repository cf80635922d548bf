/** What reflection tells of any class, whether javac, Kotlin or a library has made it. */
@NullMarked
package io.arrowbic.internal.reflect;

import org.jspecify.annotations.NullMarked;
