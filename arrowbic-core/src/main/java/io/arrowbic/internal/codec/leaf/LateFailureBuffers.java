package io.arrowbic.internal.codec.leaf;

import io.arrowbic.codec.Buffers;
import org.apache.arrow.memory.BufferAllocator;

/**
 * Buffers whose encoders may refuse a value some rows after it was added. The caller then encodes
 * the items again into plain ones, to learn the row and the path.
 */
public final class LateFailureBuffers extends Buffers {
  public LateFailureBuffers(BufferAllocator allocator, long chunkBytes) {
    super(allocator, chunkBytes);
  }
}
