/** Finds the fields, constructors and variants of users' classes. */
@NullMarked
package io.arrowbic.internal.reflect;

import org.jspecify.annotations.NullMarked;
