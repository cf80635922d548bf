/** The calls on files, directories, bytes and streams, for either format. */
@NullMarked
package io.arrowbic.internal.files;

import org.jspecify.annotations.NullMarked;
