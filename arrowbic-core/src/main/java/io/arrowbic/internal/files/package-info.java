/** Items in files, directories and streams, over either format's engine. */
@NullMarked
package io.arrowbic.internal.files;

import org.jspecify.annotations.NullMarked;
