package io.arrowbic.internal.column.copy;

import io.arrowbic.codec.Chunk;
import io.arrowbic.internal.column.chunk.ChunkView;
import io.arrowbic.internal.column.chunk.ColumnData;
import io.arrowbic.internal.column.chunk.Memory;
import io.arrowbic.internal.column.chunk.Slice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * Copies rows of any physical form into new chunks of a target Field, cut at {@link Memory}'s
 * limits. The target is usually {@code Layouts.plain} or the source's own Field; any form of the
 * same plain layout will do.
 *
 * <p>In the output, offsets start at 0, children are exactly as long as needed, and a non-nullable
 * child holds a valid placeholder under a null parent. Rows are noted as they are appended and
 * copied a column at a time, so the last ones come out only on {@link #flush}. For one thread.
 */
public final class RowCopier implements AutoCloseable {

  private static final int BUCKET_BITS = 10;

  private final Field target;
  private final Memory memory;
  private final Consumer<Chunk> output;
  private final List<ChunkView> sources = new ArrayList<>();
  private long heldBytes;
  private RowRuns pending = new RowRuns(16);
  private int step = Memory.CHUNK_ROWS;

  /** {@code output} takes over each chunk, also if it throws. */
  public RowCopier(Field target, Memory memory, Consumer<Chunk> output) {
    this.target = target;
    this.memory = memory;
    this.output = output;
  }

  /** The rows that {@code appends} gives to a copier, as a column. */
  public static ColumnData collect(Field target, Memory memory, Consumer<RowCopier> appends) {
    try (ColumnData.Builder out = new ColumnData.Builder();
        RowCopier copier = new RowCopier(target, memory, out::add)) {
      appends.accept(copier);
      copier.flush();
      return out.build(target);
    }
  }

  /** Appends a range of a chunk of the Field {@code source}. The caller keeps its reference. */
  public void append(Field source, Slice slice) {
    for (int from = slice.from(); from < slice.to(); ) {
      int length = Math.min(slice.to() - from, room());
      pending.add(open(source, slice.chunk()), from, length);
      from += length;
      flushIfFull();
    }
  }

  /** Appends all rows of a column. */
  public void append(ColumnData data) {
    data.slices().forEach(slice -> append(data.field(), slice));
  }

  /** Appends the first {@code count} of the given rows of a chunk. A negative row gives a null. */
  public void append(Field source, Chunk chunk, int[] rows, int count) {
    for (int i = 0; i < count; ) {
      int index = open(source, chunk);
      int end = i + Math.min(count - i, room());
      pending.addRows(index, rows, i, end);
      i = end;
      flushIfFull();
    }
  }

  /** Appends the given rows of a column, in any order. A negative row gives a null. */
  public void append(ColumnData data, int[] rows) {
    interleave(List.of(data), null, rows);
  }

  /** Appends row {@code rows[i]} of column {@code which[i]}, or of the first if there is none. */
  public void interleave(List<ColumnData> columns, byte @Nullable [] which, int[] rows) {
    int[] firstSource = new int[columns.size()];
    int[][] buckets = new int[columns.size()][];
    for (int c = 0; c < firstSource.length; c++) {
      ColumnData data = columns.get(c);
      firstSource[c] = sources.size();
      data.slices().forEach(slice -> hold(data.field(), slice.chunk()));
      // A table of where to start looking spares a binary search for each row.
      buckets[c] = new int[(data.size() >> BUCKET_BITS) + 1];
      Arrays.setAll(buckets[c], bucket -> data.sliceOf(bucket << BUCKET_BITS));
    }
    SourceViews held = new SourceViews(sources);
    for (int i = 0; i < rows.length; i++) {
      int row = rows[i];
      if (row < 0) {
        pending.add(RowRuns.NULL, 0, 1);
      } else {
        int c = which == null ? 0 : which[i];
        ColumnData data = columns.get(c);
        int slice = buckets[c][row >> BUCKET_BITS];
        while (data.startOf(slice + 1) <= row) {
          slice++;
        }
        int from = data.slices().get(slice).from();
        pending.addRun(firstSource[c] + slice, row - data.startOf(slice) + from, 1);
      }
      if (room() == 0) {
        drain(held);
      }
    }
  }

  /** Puts out all rows appended so far, and lets go of their sources. More may follow. */
  public void flush() {
    drain(new SourceViews(sources));
    close();
  }

  private int room() {
    return Memory.CHUNK_ROWS - pending.count();
  }

  private void flushIfFull() {
    // A few rows from each of many batches must not keep all those batches in memory.
    if (room() == 0 || (sources.size() > 1 && heldBytes / 2 > Memory.DEFAULT_CHUNK_BYTES)) {
      flush();
    }
  }

  private int open(Field source, Chunk chunk) {
    if (sources.isEmpty() || sources.get(sources.size() - 1).chunk() != chunk) {
      hold(source, chunk);
      heldBytes += chunk.byteSize();
    }
    return sources.size() - 1;
  }

  private void hold(Field source, Chunk chunk) {
    sources.add(new ChunkView(source, chunk));
    chunk.retain();
  }

  private void drain(SourceViews held) {
    RowRuns rows = pending.over(held);
    pending = new RowRuns(rows.runs());
    // Measuring each row first would cost as much as copying it, so it tries, and halves on
    // failure.
    for (int done = 0; done < rows.count(); ) {
      int count = Math.min(step, rows.count() - done);
      long budget = count == 1 ? Long.MAX_VALUE : memory.chunkBytes();
      Chunk chunk;
      try {
        chunk = Gather.chunk(target, rows.range(done, done + count), memory, budget);
      } catch (ChunkOverflow e) {
        if (count == 1) {
          throw e;
        }
        step = (count + 1) / 2;
        continue;
      }
      done += count;
      if (count == step && chunk.byteSize() < memory.chunkBytes() / 2) {
        step = Math.min(2 * step, Memory.CHUNK_ROWS);
      }
      output.accept(chunk);
    }
  }

  /** Drops the rows that were not flushed. */
  @Override
  public void close() {
    sources.forEach(view -> view.chunk().close());
    sources.clear();
    heldBytes = 0;
  }
}
