/** Joins Fields that differ, as those of several files or of a struct's members do. */
@NullMarked
package io.arrowbic.internal.merge;

import org.jspecify.annotations.NullMarked;
