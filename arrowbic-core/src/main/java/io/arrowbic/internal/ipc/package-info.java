/** Arrow's IPC stream and file formats, straight between bytes and chunks. */
@NullMarked
package io.arrowbic.internal.ipc;

import org.jspecify.annotations.NullMarked;
