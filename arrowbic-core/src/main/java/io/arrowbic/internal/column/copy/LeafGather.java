package io.arrowbic.internal.column.copy;

import io.arrowbic.codec.BufferReader;
import io.arrowbic.codec.BufferWriter;
import io.arrowbic.internal.column.chunk.ChunkView;
import io.arrowbic.internal.column.field.BufferSizes;
import io.arrowbic.internal.column.field.Shape;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.Field;

/** The part of {@link Gather} that writes the buffers of a type with no children. */
final class LeafGather {
  /** Up to this size, copying by words beats a call to copy memory. */
  private static final int SHORT_BYTES = 48;

  private static final int FEW_OFFSETS = 64;
  private static final int BLOCK_OFFSETS = 2048;

  private LeafGather() {}

  static List<BufferWriter> copy(Gather gather, Field target, RowRuns rows) {
    int width = Shape.width(target);
    Shape shape = Shape.of(target);
    gather.spend(shape == Shape.BITS ? rows.count() / 8 : (long) width * rows.count());
    BufferWriter first = gather.buffers().newWriter();
    first.expect(BufferSizes.of(target, 0, rows.count()));
    if (shape == Shape.BITS) {
      bits(rows, first);
      return List.of(first);
    } else if (shape == Shape.FIXED) {
      fixed(rows, width, first);
      return List.of(first);
    }
    BufferWriter data = gather.buffers().newWriter();
    if (shape == Shape.BYTES_VIEW) {
      views(gather, rows, first, data);
    } else if (!scatteredBytes(gather, rows, width, first, data)) {
      bytes(gather, rows, width, first, data);
    }
    return List.of(first, data);
  }

  private static void bits(RowRuns rows, BufferWriter out) {
    ScatteredRows scatter = rows.scatter(Shape.BITS);
    if (scatter != null) {
      scatter.copyBits(rows.sources(), out);
      return;
    }
    long word = 0;
    int written = 0;
    for (int run = 0; run < rows.runs(); run++) {
      BufferReader in = rows.source(run) < 0 ? null : rows.view(run).buffer(0);
      for (int row = rows.from(run), end = rows.to(run); row < end; row++) {
        word |= (in != null && in.getBit(row) ? 1L : 0L) << written;
        if ((++written & 63) == 0) {
          out.putLong(word);
          word = 0;
        }
      }
    }
    if ((written & 63) != 0) {
      out.putLong(word);
    }
  }

  private static void fixed(RowRuns rows, int width, BufferWriter out) {
    ScatteredRows scatter =
        width == Long.BYTES || width == Integer.BYTES ? rows.scatter(Shape.FIXED) : null;
    if (scatter != null) {
      scatter.copyFixed(rows.sources(), width, out);
      return;
    }
    for (int run = 0; run < rows.runs(); run++) {
      long size = (long) width * rows.length(run);
      if (rows.source(run) < 0) {
        zeros(size, out);
      } else {
        append(rows.view(run), 0, (long) width * rows.from(run), size, out);
      }
    }
  }

  private static void bytes(
      Gather gather, RowRuns rows, int width, BufferWriter offsets, BufferWriter data) {
    long[] starts = new long[rows.runs()];
    long[] sizes = new long[rows.runs()];
    long total = 0;
    for (int run = 0; run < starts.length; run++) {
      if (rows.source(run) >= 0) {
        ChunkView view = rows.view(run);
        if (view.shape() == Shape.BYTES) {
          starts[run] = view.integer(rows.from(run));
          sizes[run] = view.integer(rows.to(run)) - starts[run];
        } else {
          for (int row = rows.from(run), end = rows.to(run); row < end; row++) {
            sizes[run] += view.size(row);
          }
        }
        total += sizes[run];
      }
    }
    // The sizes come first, so that nothing large is allocated in vain.
    gather.spend(total);
    ChunkOverflow.check(total, width == 4 ? Integer.MAX_VALUE : Long.MAX_VALUE, "bytes");
    data.expect(total);
    for (int run = 0; run < starts.length; run++) {
      ChunkView view = rows.source(run) < 0 ? null : rows.view(run);
      int from = rows.from(run);
      int to = rows.to(run);
      if (view != null && view.shape() == Shape.BYTES) {
        putOffsets(view, from, to, data.size() - starts[run], width, offsets);
        append(view, 1, starts[run], sizes[run], data);
      } else {
        for (int row = from; row < to; row++) {
          offsets.putInteger(data.size(), width);
          if (view != null) {
            append(view, view.dataIndex(row), view.start(row), view.size(row), data);
          }
        }
      }
    }
    offsets.putInteger(total, width);
  }

  /** Writes some of a view's offsets, each moved by {@code shift}. */
  static void putOffsets(
      ChunkView view, int from, int to, long shift, int width, BufferWriter out) {
    if (to - from < FEW_OFFSETS || width != Integer.BYTES || view.width() != Integer.BYTES) {
      for (int row = from; row < to; row++) {
        out.putInteger(view.integer(row) + shift, width);
      }
      return;
    }
    int[] block = new int[Math.min(to - from, BLOCK_OFFSETS)];
    for (int row = from, count; row < to; row += count) {
      count = Math.min(block.length, to - row);
      view.buffer(0).getInts(row, block, count);
      out.putInts(block, count, (int) shift);
    }
  }

  /** Copies short values in short runs, and returns false for any others. */
  private static boolean scatteredBytes(
      Gather gather, RowRuns rows, int width, BufferWriter offsets, BufferWriter data) {
    ScatteredRows scatter = rows.scatter(Shape.BYTES);
    if (scatter == null) {
      return false;
    }
    ScatteredRows.Extents extents = scatter.extents(rows.sources());
    int[] ends = new int[rows.count() + 1];
    long total = 0;
    for (int at = 0; at < rows.count(); at++) {
      total += extents.sizes[at];
      ends[at + 1] = (int) total;
    }
    if (total > (long) SHORT_BYTES * rows.count()) {
      return false;
    }
    gather.spend(total);
    data.expect(total);
    if (width == Integer.BYTES) {
      offsets.putInts(ends, ends.length, 0);
    } else {
      IntStream.of(ends).forEach(offsets::putLong);
    }
    scatter.copyBytes(rows.sources(), extents.starts, ends, data);
    return true;
  }

  private static void views(Gather gather, RowRuns rows, BufferWriter views, BufferWriter data) {
    for (int run = 0; run < rows.runs(); run++) {
      if (rows.source(run) < 0) {
        zeros(16L * rows.length(run), views);
        continue;
      }
      ChunkView view = rows.view(run);
      for (int row = rows.from(run), end = rows.to(run); row < end; row++) {
        long size = view.size(row);
        views.putInt((int) size);
        if (size <= ChunkView.INLINE_BYTES) {
          append(view, view.dataIndex(row), view.start(row), size, views);
          zeros(ChunkView.INLINE_BYTES - size, views);
        } else {
          gather.spend(size);
          ChunkOverflow.check(data.size() + size, Integer.MAX_VALUE, "bytes");
          append(view, view.dataIndex(row), view.start(row), 4, views);
          views.putInt(0);
          views.putInt((int) data.size());
          append(view, view.dataIndex(row), view.start(row), size, data);
        }
      }
    }
  }

  private static void append(ChunkView view, int buffer, long start, long size, BufferWriter out) {
    BufferReader in = view.buffer(buffer);
    if (size > SHORT_BYTES || start + size + Long.BYTES > in.size()) {
      if (size > 0) {
        out.putBytes(view.chunk().buffers().get(buffer), start, size);
      }
      return;
    }
    for (int done = 0; done < size; done += Long.BYTES) {
      out.putInteger(in.getLong(start + done), Math.min(Long.BYTES, (int) size - done));
    }
  }

  private static void zeros(long size, BufferWriter out) {
    if (size > SHORT_BYTES) {
      out.putZeros(size);
      return;
    }
    for (int done = 0; done < size; done += Long.BYTES) {
      out.putInteger(0, Math.min(Long.BYTES, (int) size - done));
    }
  }
}
