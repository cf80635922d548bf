package io.arrowbic.internal.ipc;

import io.arrowbic.internal.failure.Failures;
import io.arrowbic.internal.util.MemoryAdvice;
import io.arrowbic.internal.util.Pinned;
import java.nio.ByteBuffer;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.OutOfMemoryException;

/** Buffers whose size the input decides. */
final class Allocations {
  private static final int WINDOW_BYTES = 1 << 30;

  private Allocations() {}

  static ArrowBuf buffer(BufferAllocator allocator, long size) {
    try {
      return Pinned.allocating(() -> allocator.buffer(size));
    } catch (OutOfMemoryException | OutOfMemoryError e) {
      // Netty reports exhausted direct memory as an Error, though the heap is unharmed.
      throw Failures.of(
          "There is not enough memory for an IPC message of " + size + " bytes",
          MemoryAdvice.ARRAY.remedy(e),
          e);
    }
  }

  /** A part of a buffer, with a reference of its own. */
  static ArrowBuf share(ArrowBuf buffer, long offset, long length) {
    ArrowBuf part = buffer.slice(offset, length);
    part.getReferenceManager().retain();
    return part;
  }

  /** A NIO view of as much as fits in one, from {@code from} up to {@code to}. */
  static ByteBuffer window(ArrowBuf buffer, long from, long to) {
    return buffer.nioBuffer(from, (int) Math.min(to - from, WINDOW_BYTES));
  }
}
