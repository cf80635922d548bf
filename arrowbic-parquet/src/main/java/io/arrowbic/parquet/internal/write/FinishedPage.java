package io.arrowbic.parquet.internal.write;

import org.apache.parquet.format.Encoding;

/**
 * A finished page that is not yet in the file.
 *
 * @param bytes its header and its compressed data
 * @param uncompressedBytes its size with the header, were it not compressed
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record FinishedPage(byte[] bytes, int uncompressedBytes, Encoding encoding) {}
