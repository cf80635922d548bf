/** What reading and writing share: a format's engine and its settings. */
@NullMarked
package io.arrowbic.internal.files.format;

import org.jspecify.annotations.NullMarked;
