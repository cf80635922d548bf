package io.arrowbic.internal.binding;

import io.arrowbic.codec.Buffers;
import io.arrowbic.codec.Chunk;
import io.arrowbic.codec.Codec;
import io.arrowbic.codec.Encoder;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.codec.leaf.LateFailureBuffers;
import io.arrowbic.internal.column.chunk.ColumnData;
import io.arrowbic.internal.column.chunk.Memory;
import io.arrowbic.internal.column.chunk.Slice;
import io.arrowbic.internal.column.copy.Chunks;
import io.arrowbic.internal.column.field.Layouts;
import io.arrowbic.internal.column.layout.Cast;
import io.arrowbic.internal.failure.Failures;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * Encodes items one at a time into chunks. After a failure it can only be closed, unless {@link
 * #leaveOut} follows a refused item. For one thread.
 */
public final class ItemEncoder<T> implements AutoCloseable {
  /** Half of what a file takes at a time: arrays in chunks of this size encode a tenth faster. */
  private static final int ARRAY_CHUNK_ROWS = Memory.CHUNK_ROWS / 2;

  private static final int MAX_PIECES = 64;

  private final Binding<T> binding;
  private final String action;
  private final long maxBytes;
  private final boolean lateFailure;
  private Buffers buffers;
  private Encoder<T> encoder;
  private long firstRow;
  private int rows;

  // The rows of this chunk that came before a refused item.
  private final List<Slice> kept = new ArrayList<>();
  private int keptRows;
  private long keptBytes;
  private int joinedPieces;

  ItemEncoder(
      Binding<T> binding, String action, long firstRow, long maxBytes, boolean lateFailure) {
    this.maxBytes = maxBytes;
    this.binding = binding;
    this.action = action;
    this.firstRow = firstRow;
    this.lateFailure = lateFailure;
    start();
  }

  private void start() {
    BufferAllocator allocator = binding.memory().allocator();
    buffers =
        lateFailure
            ? new LateFailureBuffers(allocator, maxBytes)
            : new Buffers(allocator, maxBytes);
    Codec<T> codec = binding.codec();
    try {
      encoder = codec.encoder(buffers);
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
    } catch (RuntimeException | StackOverflowError e) {
      throw failure(e, firstRow + rows);
    }
    rows++;
  }

  /**
   * Goes on without the item that {@link #add} has just refused. Some columns hold parts of it, so
   * the rows before it are copied out, and new encoders start. That way no encoder has to be able
   * to undo anything, and an item that is taken costs nothing more.
   */
  public void leaveOut() {
    keep();
    buffers.close();
    start();
    firstRow++;
    // Small pieces take far more heap than data.
    if (kept.size() - joinedPieces == MAX_PIECES) {
      kept.add(Slice.of(join(kept.subList(joinedPieces++, kept.size()))));
    }
  }

  private void keep() {
    if (rows > keptRows) {
      try (Chunk ragged = buffers.take(encoder.finish())) {
        Chunk piece = Chunks.copy(plain(), new Slice(ragged, 0, rows - keptRows), binding.memory());
        kept.add(Slice.of(piece));
        keptRows = rows;
        keptBytes += piece.byteSize();
      }
    }
  }

  /** Takes the pieces out of their list. */
  private Chunk join(List<Slice> pieces) {
    Chunk joined = Chunks.concat(plain(), pieces, binding.memory());
    drop(pieces);
    return joined;
  }

  private static void drop(List<Slice> pieces) {
    pieces.forEach(piece -> piece.chunk().close());
    pieces.clear();
  }

  private Field plain() {
    return Layouts.plain(binding.field());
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
    return buffers.isFull() || keptBytes >= maxBytes;
  }

  /** Leaves out of the count in messages some rows that were written in another way. */
  public void skipRows(long count) {
    firstRow += count;
  }

  /** Ends the chunk, which the caller closes, and starts the next. */
  public Chunk finish() {
    try (Chunk plain = kept.isEmpty() ? buffers.take(encoder.finish()) : joinAll()) {
      return Cast.inForm(plain(), binding.field(), plain, binding.memory());
    } catch (OutOfMemoryException e) {
      throw failure(e, -1);
    } finally {
      firstRow += rows;
      rows = 0;
    }
  }

  private Chunk joinAll() {
    keep();
    keptRows = 0;
    keptBytes = 0;
    joinedPieces = 0;
    return join(kept);
  }

  ColumnData addAll(Iterator<? extends @Nullable T> items) {
    try (ColumnData.Builder chunks = new ColumnData.Builder()) {
      while (items.hasNext()) {
        fill(items, ARRAY_CHUNK_ROWS);
        chunks.add(finish());
      }
      return chunks.build(binding.field());
    }
  }

  /** What {@link #add} does, for a whole chunk and with its state in registers. */
  public void fill(Iterator<? extends @Nullable T> items, int maxRows) {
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
      } catch (RuntimeException | StackOverflowError e) {
        throw failure(e, firstRow + added);
      }
    } while (++added < maxRows && !memory.isFull() && items.hasNext());
    rows = added;
  }

  private MappingException failure(Throwable cause, long row) {
    return Failures.during(action, binding.label(), row, cause);
  }

  @Override
  public void close() {
    drop(kept);
    buffers.close();
  }
}
