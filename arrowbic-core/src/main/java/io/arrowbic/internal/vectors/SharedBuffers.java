package io.arrowbic.internal.vectors;

import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.ForeignAllocation;
import org.apache.arrow.memory.ReferenceManager;

/** Shares a buffer's memory between a chunk and a vector. */
final class SharedBuffers {
  private SharedBuffers() {}

  /** A new handle in {@code allocator} on a buffer's memory, with a writer index of its own. */
  static ArrowBuf share(ArrowBuf buffer, BufferAllocator allocator) {
    if (buffer.capacity() == 0) {
      return allocator.getEmpty();
    }
    ReferenceManager owner = buffer.getReferenceManager();
    if (owner.getAllocator().getRoot() == allocator.getRoot()) {
      return owner.retain(buffer, allocator).readerIndex(0).writerIndex(buffer.writerIndex());
    }
    // Arrow shares a buffer only among allocators of one root.
    ArrowBuf foreign =
        allocator.wrapForeignAllocation(
            new ForeignAllocation(buffer.capacity(), buffer.memoryAddress()) {
              @Override
              protected void release0() {
                owner.release();
              }
            });
    owner.retain();
    return foreign.writerIndex(buffer.writerIndex());
  }
}
