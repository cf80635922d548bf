package io.arrowbic.internal.compute.ops;

import io.arrowbic.codec.Chunk;
import io.arrowbic.internal.column.chunk.ColumnData;
import io.arrowbic.internal.column.chunk.Memory;
import io.arrowbic.internal.column.copy.Chunks;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Field;

/** Walks columns of one length in step, although their chunks end at different rows. */
final class ColumnZipper {
  /** Makes one chunk from a lent chunk of each column. */
  interface Combiner {
    Chunk combine(List<Chunk> chunks, long firstRow);
  }

  private ColumnZipper() {}

  /** The result has the first column's chunks, which are not copied if they are whole. */
  static ColumnData map(List<ColumnData> columns, Field result, Memory memory, Combiner combiner) {
    ColumnData first = columns.get(0);
    try (ColumnData.Builder out = new ColumnData.Builder()) {
      for (int slice = 0; slice < first.slices().size(); slice++) {
        int end = first.startOf(slice + 1);
        int step = end - first.startOf(slice);
        for (int from = first.startOf(slice); from < end; ) {
          int to = from + Math.min(step, end - from);
          List<Chunk> chunks = new ArrayList<>();
          try {
            if (join(columns, from, to, memory, chunks)) {
              out.add(combiner.combine(chunks, from));
              from = to;
            } else {
              step = (to - from + 1) / 2;
            }
          } finally {
            chunks.forEach(Chunk::close);
          }
        }
      }
      return out.build(result);
    }
  }

  private static boolean join(
      List<ColumnData> columns, int from, int to, Memory memory, List<Chunk> chunks) {
    for (ColumnData column : columns) {
      Chunk chunk = Chunks.join(column, from, to, memory);
      if (chunk == null) {
        return false;
      }
      chunks.add(chunk);
    }
    return true;
  }
}
