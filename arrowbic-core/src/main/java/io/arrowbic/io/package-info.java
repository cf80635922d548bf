/** Readers, writers and options, shared by IPC and Parquet. */
@NullMarked
package io.arrowbic.io;

import org.jspecify.annotations.NullMarked;
