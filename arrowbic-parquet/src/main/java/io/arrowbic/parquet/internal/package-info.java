/**
 * Reads and writes one Parquet file. Arrow Dataset encodes and decodes all but the simplest
 * columns; the schema, the footer, checksums, compression on writing and the bounds on memory are
 * handled here.
 */
@NullMarked
package io.arrowbic.parquet.internal;

import org.jspecify.annotations.NullMarked;
