/** The members, variants and constants that are stored for a class, and their names. */
@NullMarked
package io.arrowbic.internal.classes;

import org.jspecify.annotations.NullMarked;
