/** What the file formats share. */
@NullMarked
package io.arrowbic.internal.io;

import org.jspecify.annotations.NullMarked;
