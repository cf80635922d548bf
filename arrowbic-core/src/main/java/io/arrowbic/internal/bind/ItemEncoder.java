package io.arrowbic.internal.bind;

import io.arrowbic.codec.Buffers;
import io.arrowbic.codec.Chunk;
import io.arrowbic.codec.Codec;
import io.arrowbic.codec.Encoder;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.data.ColumnData;
import io.arrowbic.internal.data.Memory;
import io.arrowbic.internal.kernel.Restyle;
import java.util.Iterator;
import org.apache.arrow.memory.OutOfMemoryException;
import org.jspecify.annotations.Nullable;

/** Encodes items one at a time into chunks. After a failure it can only be closed. One thread. */
public final class ItemEncoder<T> implements AutoCloseable {
  /** Half of what a file takes at a time: arrays in chunks of this size encode a tenth faster. */
  private static final int ARRAY_CHUNK_ROWS = Memory.CHUNK_ROWS / 2;

  private final Binding<T> binding;
  private final String action;
  private final Buffers buffers;
  private final Encoder<T> encoder;
  private long firstRow;
  private int rows;

  ItemEncoder(Binding<T> binding, String action, long firstRow, boolean lateFailure) {
    this.binding = binding;
    this.action = action;
    this.firstRow = firstRow;
    this.buffers =
        new Buffers(binding.memory().allocator(), binding.memory().chunkBytes(), lateFailure);
    Codec<T> codec = binding.codec();
    try {
      this.encoder = codec.encoder(buffers);
    } catch (RuntimeException e) {
      throw failure(e, -1);
    }
  }

  public void add(@Nullable T item) {
    try {
      if (item == null) {
        encoder.addNull();
      } else {
        encoder.add(item);
      }
    } catch (RuntimeException e) {
      throw failure(e, firstRow + rows);
    }
    rows++;
  }

  /** The rows added since the last {@link #finish}. */
  public int rows() {
    return rows;
  }

  /** Whether the chunk has reached its limit in rows or bytes. */
  public boolean isFull() {
    return rows >= Memory.CHUNK_ROWS || isFullOfBytes();
  }

  public boolean isFullOfBytes() {
    return buffers.isFull();
  }

  /** Leaves out of the count in messages some rows that were written in another way. */
  public void skipRows(long count) {
    firstRow += count;
  }

  /** Ends the chunk, which the caller closes, and starts the next. */
  public Chunk finish() {
    try (Chunk plain = buffers.take(encoder.finish())) {
      return Restyle.apply(binding.field(), plain, binding.memory());
    } catch (OutOfMemoryException e) {
      throw failure(e, -1);
    } finally {
      firstRow += rows;
      rows = 0;
    }
  }

  ColumnData addAll(Iterator<? extends @Nullable T> items) {
    try (ColumnData.Builder chunks = new ColumnData.Builder()) {
      while (items.hasNext()) {
        fill(items);
        chunks.add(finish());
      }
      return chunks.build(binding.field());
    }
  }

  /** What {@link #add} does, for a whole chunk and with its state in registers. */
  private void fill(Iterator<? extends @Nullable T> items) {
    Encoder<T> target = encoder;
    Buffers memory = buffers;
    int added = 0;
    do {
      T item = items.next();
      try {
        if (item == null) {
          target.addNull();
        } else {
          target.add(item);
        }
      } catch (RuntimeException e) {
        throw failure(e, firstRow + added);
      }
    } while (++added < ARRAY_CHUNK_ROWS && !memory.isFull() && items.hasNext());
    rows = added;
  }

  private MappingException failure(RuntimeException cause, long row) {
    return MappingException.within(binding.label(), cause).during(action, row);
  }

  @Override
  public void close() {
    buffers.close();
  }
}
