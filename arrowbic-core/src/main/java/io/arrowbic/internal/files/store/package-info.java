/** Lists and commits files on any file system, whatever they hold. */
@NullMarked
package io.arrowbic.internal.files.store;

import org.jspecify.annotations.NullMarked;
