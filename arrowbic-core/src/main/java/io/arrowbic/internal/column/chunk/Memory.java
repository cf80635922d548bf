package io.arrowbic.internal.column.chunk;

import io.arrowbic.codec.Buffers;
import org.apache.arrow.memory.BufferAllocator;

/** Where new chunks get their memory, and the size in bytes at which one ends. */
public record Memory(BufferAllocator allocator, long chunkBytes) {
  /**
   * The most rows in a chunk that we make. The Dataset writer takes 32,768 at a time, but
   * allocators round up to a power of two, and a column has one more offset than it has rows.
   */
  public static final int CHUNK_ROWS = 32_000;

  public static final long DEFAULT_CHUNK_BYTES = 32 << 20;

  /**
   * The size at which a batch on its way to or from a file ends. A few copies of it are alive at
   * once, and a growing buffer takes up to three times its content.
   */
  public long batchBytes() {
    return Math.max(1, chunkBytes / 4);
  }

  public Buffers newBuffers() {
    return new Buffers(allocator, chunkBytes);
  }
}
