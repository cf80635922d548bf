package io.arrowbic.internal.column.copy;

import io.arrowbic.codec.BufferReader;
import io.arrowbic.codec.BufferWriter;
import io.arrowbic.internal.column.chunk.ChunkView;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Rows in short runs, one by one and grouped by their source. A short loop over one source's buffer
 * lets the processor wait for many cache misses at once, which a loop over runs does not.
 */
final class ScatteredRows {
  /** Values pass through the heap, so there must not be very many. */
  static final int MAX_ROWS = 1 << 20;

  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final int count;

  /** Where each source's entries start in the two arrays below, and where the last one's end. */
  private final int[] groups;

  private final int[] rows;
  private final int[] positions;
  private final long[] words;

  /** The source of each output row that has one. */
  private final int[] sourceAt;

  ScatteredRows(RowRuns runs) {
    count = runs.count();
    groups = new int[runs.sources().size() + 1];
    positions = new int[count];
    rows = new int[count];
    words = new long[count];
    sourceAt = new int[count];
    for (int run = 0; run < runs.runs(); run++) {
      if (runs.source(run) >= 0) {
        groups[runs.source(run) + 1] += runs.length(run);
      }
    }
    for (int source = 1; source < groups.length; source++) {
      groups[source] += groups[source - 1];
    }
    int[] next = groups.clone();
    for (int run = 0; run < runs.runs(); run++) {
      int source = runs.source(run);
      if (source >= 0) {
        int at = next[source];
        int length = runs.length(run);
        next[source] = at + length;
        // No run is empty, and most have one row.
        int i = 0;
        do {
          rows[at + i] = runs.from(run) + i;
          positions[at + i] = runs.position(run) + i;
          sourceAt[runs.position(run) + i] = source;
        } while (++i < length);
      }
    }
  }

  /** Writes the values of a column of booleans. */
  void copyBits(SourceViews sources, BufferWriter out) {
    BufferReader[] buffers = sources.buffers(0);
    for (int source = 0; source < buffers.length; source++) {
      for (int at = groups[source], end = groups[source + 1]; at < end; at++) {
        words[positions[at]] = ChunkView.bit(buffers[source], rows[at]);
      }
    }
    for (int from = 0; from < count; from += Long.SIZE) {
      long word = 0;
      for (int at = from, end = Math.min(count, from + Long.SIZE); at < end; at++) {
        word |= words[at] << at;
      }
      out.putLong(word);
    }
  }

  /** Writes the values of a column whose width is 4 or 8. A row with no source gets zeros. */
  void copyFixed(SourceViews sources, int width, BufferWriter out) {
    BufferReader[] buffers = sources.buffers(0);
    for (int source = 0; source < buffers.length; source++) {
      BufferReader in = buffers[source];
      int end = groups[source + 1];
      if (width == Long.BYTES) {
        for (int at = groups[source]; at < end; at++) {
          words[positions[at]] = in.getLong(8L * rows[at]);
        }
      } else {
        for (int at = groups[source]; at < end; at++) {
          words[positions[at]] = in.getInt(4L * rows[at]);
        }
      }
    }
    out.putIntegers(words, count, width);
  }

  /** Where each output row's bytes or elements start, and how many it has; none with no source. */
  static final class Extents {
    final long[] starts;
    final long[] sizes;

    private Extents(int count) {
      starts = new long[count];
      sizes = new long[count];
    }
  }

  /** The extents of rows whose sources all have an offset for each row and one more. */
  Extents extents(SourceViews sources) {
    Extents extents = new Extents(count);
    int width = sources.get(0).width();
    BufferReader[] buffers = sources.buffers(0);
    for (int source = 0; source < buffers.length; source++) {
      BufferReader in = buffers[source];
      for (int at = groups[source], end = groups[source + 1]; at < end; at++) {
        long start = in.getInteger(rows[at], width);
        extents.starts[positions[at]] = start;
        extents.sizes[positions[at]] = in.getInteger(rows[at] + 1, width) - start;
      }
    }
    return extents;
  }

  /** Writes the bytes of each row, given the offsets that they get in the output. */
  void copyBytes(SourceViews sources, long[] starts, int[] offsets, BufferWriter out) {
    byte[] bytes = new byte[offsets[count] + Long.BYTES];
    BufferReader[] buffers = sources.buffers(1);
    for (int source = 0; source < buffers.length; source++) {
      BufferReader in = buffers[source];
      // The copy branches on each length, which would stall it at every miss; this loop does not.
      for (int at = groups[source], end = groups[source + 1]; at < end; at++) {
        words[positions[at]] = ChunkView.word(in, starts[positions[at]]);
      }
    }
    // In the order of the output, the rest of a last word is overwritten by the next row.
    for (int position = 0; position < count; position++) {
      int to = offsets[position];
      LONG.set(bytes, to, words[position]);
      for (int done = Long.BYTES, size = offsets[position + 1] - to;
          done < size;
          done += Long.BYTES) {
        LONG.set(
            bytes, to + done, ChunkView.word(buffers[sourceAt[position]], starts[position] + done));
      }
    }
    out.putBytes(bytes, 0, offsets[count]);
  }
}
