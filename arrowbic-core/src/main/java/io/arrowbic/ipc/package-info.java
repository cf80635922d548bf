/** Items in Arrow's IPC formats: bytes, streams and files. */
@NullMarked
package io.arrowbic.ipc;

import org.jspecify.annotations.NullMarked;
