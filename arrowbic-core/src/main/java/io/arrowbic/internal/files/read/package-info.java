/** Turns the files of a read into batches of one kind of item. */
@NullMarked
package io.arrowbic.internal.files.read;

import org.jspecify.annotations.NullMarked;
