/**
 * Takes the items of a write to their files, and decides what becomes of the files that were there.
 */
@NullMarked
package io.arrowbic.internal.files.write;

import org.jspecify.annotations.NullMarked;
