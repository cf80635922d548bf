package io.arrowbic.internal.binding;

import io.arrowbic.codec.Chunk;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.column.chunk.ChunkView;
import io.arrowbic.internal.column.chunk.ColumnData;
import io.arrowbic.internal.column.chunk.ExpandedSize;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Iterates over items a block at a time, so that it holds no Arrow memory between calls. It splits
 * between chunks, where there are several.
 */
public final class ItemIterator<T> implements Iterator<T>, Spliterator<T> {
  private static final int BLOCK_ROWS = 256;
  private static final int BLOCK_BYTES = 256 << 10;

  private final BoundColumn<T> column;
  private final ColumnData data;
  private final Runnable guard;
  private final int end;
  private final List<@Nullable T> block = new ArrayList<>();
  private @Nullable ItemDecoder<T> decoder;
  private int taken;
  private int row;
  private int sliceEnd;
  private int blockRows;
  private boolean measuresRows;

  /**
   * {@code guard} runs for each item, and fails if the column's owner has been closed. It keeps
   * that owner reachable.
   */
  public ItemIterator(BoundColumn<T> column, Runnable guard) {
    this(column, guard, 0, column.data().size());
  }

  private ItemIterator(BoundColumn<T> column, Runnable guard, int from, int to) {
    this.column = column;
    this.data = column.data();
    this.guard = guard;
    this.row = from;
    this.end = to;
  }

  @Override
  public boolean hasNext() {
    guard.run();
    return row < end;
  }

  @Override
  @SuppressWarnings("NullAway") // An item may be null, as T's own nullness says.
  public T next() {
    guard.run();
    if (taken == block.size()) {
      fill();
    }
    row++;
    return block.get(taken++);
  }

  @Override
  public boolean tryAdvance(Consumer<? super T> action) {
    boolean more = hasNext();
    if (more) {
      action.accept(next());
    }
    return more;
  }

  @Override
  public void forEachRemaining(Consumer<? super T> action) {
    while (row < end) {
      action.accept(next());
    }
  }

  @Override
  public @Nullable Spliterator<T> trySplit() {
    guard.run();
    if (taken < block.size() || end - row < 2) {
      return null;
    }
    int middle = (row + end) >>> 1;
    int boundary = data.startOf(data.sliceOf(middle));
    // Halves that differ much would leave a thread idle.
    int cut = boundary > row + (end - row) / 4 ? boundary : middle;
    Spliterator<T> first = new ItemIterator<>(column, guard, row, cut);
    row = cut;
    return first;
  }

  @Override
  public long estimateSize() {
    return (long) end - row;
  }

  @Override
  public int characteristics() {
    return ORDERED | SIZED | SUBSIZED | IMMUTABLE;
  }

  private void fill() {
    if (row >= end) {
      throw new NoSuchElementException();
    }
    try (ColumnData held = data.retain()) {
      decoder = decoder == null ? new ItemDecoder<>(column) : decoder;
      if (row >= sliceEnd) {
        int slice = held.sliceOf(row);
        Chunk chunk = held.slices().get(slice).chunk();
        sliceEnd = Math.min(end, held.startOf(slice + 1));
        blockRows =
            (int) Math.min(BLOCK_ROWS, 1 + BLOCK_BYTES / (1 + chunk.byteSize() / chunk.length()));
        measuresRows =
            ExpandedSize.mayExceedStored(held.field())
                && ExpandedSize.atMost(new ChunkView(held.field(), chunk))
                        / chunk.length()
                        * blockRows
                    > BLOCK_BYTES;
      }
      block.clear();
      taken = 0;
      int to = (int) Math.min((long) row + blockRows, sliceEnd);
      decoder.read(row, measuresRows ? decoder.endWithin(row, to, BLOCK_BYTES) : to, block);
    } catch (MappingException e) {
      // The items before a bad one are delivered first. The next block starts with it, and fails.
      if (taken == block.size()) {
        throw e;
      }
    } finally {
      Reference.reachabilityFence(guard);
    }
  }
}
