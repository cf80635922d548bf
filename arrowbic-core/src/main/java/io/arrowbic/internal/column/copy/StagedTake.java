package io.arrowbic.internal.column.copy;

import io.arrowbic.internal.column.chunk.ColumnData;
import io.arrowbic.internal.column.chunk.Memory;
import io.arrowbic.internal.column.chunk.Slice;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Copies rows in any order. An output chunk that draws a few rows from each of thousands of chunks
 * waits for memory at every step. So from such a column, the rows for one part of the output are
 * first copied in their stored order, and then put in place from that smaller column.
 */
public final class StagedTake {
  private static final int MAX_SOURCES = 1024;
  private static final int MIN_PART_ROWS = 32 * Memory.CHUNK_ROWS;

  /** Each part is a pass over the column. */
  private static final int MAX_PARTS = 16;

  private StagedTake() {}

  /** The given rows, which must all exist. */
  public static ColumnData rows(ColumnData data, int[] rows, Memory memory) {
    if (data.slices().size() <= MAX_SOURCES || rows.length <= Memory.CHUNK_ROWS) {
      return place(data, rows, memory);
    }
    int partRows = Math.max(MIN_PART_ROWS, rows.length / MAX_PARTS + 1);
    try (ColumnData.Builder out = new ColumnData.Builder()) {
      for (long from = 0; from < rows.length; from += partRows) {
        int[] part =
            Arrays.copyOfRange(rows, (int) from, (int) Math.min(from + partRows, rows.length));
        try (ColumnData staged = stage(data, part, memory);
            ColumnData taken =
                part.length < rows.length
                    ? rows(staged, part, memory)
                    : place(staged, part, memory)) {
          taken.slices().forEach(out::share);
        }
      }
      return out.build(data.field());
    }
  }

  private static ColumnData place(ColumnData data, int[] rows, Memory memory) {
    return ColumnParts.make(
        data.field(),
        Math.max(0, rows.length - 1) / ColumnParts.ROWS + 1,
        part -> {
          int from = part * ColumnParts.ROWS;
          return RowCopier.collect(
              data.field(),
              memory,
              out ->
                  out.append(
                      data,
                      Arrays.copyOfRange(
                          rows, from, from + Math.min(ColumnParts.ROWS, rows.length - from))));
        });
  }

  /** Copies each of the rows once, in stored order, and changes them to rows of the copy. */
  private static ColumnData stage(ColumnData data, int[] rows, Memory memory) {
    long[] wanted = new long[data.size() / Long.SIZE + 1];
    for (int row : rows) {
      wanted[row >> 6] |= 1L << row;
    }
    int[] before = new int[wanted.length];
    for (int word = 1; word < wanted.length; word++) {
      before[word] = before[word - 1] + Long.bitCount(wanted[word - 1]);
    }
    for (int i = 0; i < rows.length; i++) {
      int word = rows[i] >> 6;
      rows[i] = before[word] + Long.bitCount(wanted[word] & ~(-1L << rows[i]));
    }
    return RowCopier.collect(
        data.field(), memory, copier -> keep(data, BitSet.valueOf(wanted), copier));
  }

  private static void keep(ColumnData data, BitSet wanted, RowCopier copier) {
    int[] rows = new int[Memory.CHUNK_ROWS];
    for (int row = wanted.nextSetBit(0); row >= 0; ) {
      int index = data.sliceOf(row);
      Slice slice = data.slices().get(index);
      int shift = slice.from() - data.startOf(index);
      int end = data.startOf(index + 1);
      int count = 0;
      for (; row >= 0 && row < end && count < rows.length; row = wanted.nextSetBit(row + 1)) {
        rows[count++] = row + shift;
      }
      copier.append(data.field(), slice.chunk(), rows, count);
    }
  }
}
