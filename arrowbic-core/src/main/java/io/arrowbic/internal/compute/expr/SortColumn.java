package io.arrowbic.internal.compute.expr;

import io.arrowbic.internal.binding.Binder;
import io.arrowbic.internal.column.chunk.ChunkView;
import io.arrowbic.internal.column.chunk.ColumnData;
import io.arrowbic.internal.column.chunk.LeafPositions;
import io.arrowbic.internal.column.field.ColumnRoute;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The values of a sort key for all rows, as words whose signed order is that of the values. */
final class SortColumn {
  private static final int WORD_BYTES = 7;

  private final BitSet nulls = new BitSet();
  // Text and binary stay in their buffers, and their word holds a view's index and a position in
  // it. A reference for each row would keep the collector busy for longer than the sort takes.
  private final long[] words;
  private final List<ChunkView> views = new ArrayList<>();
  private final boolean isBytes;

  SortColumn(ColumnData data, ColumnRoute route, Binder binder) {
    CompiledExpr node = OperandReader.node(route, binder);
    ColumnRoute storage = node.type().storage(route);
    if (EnumRanks.isNamed(node.type())) {
      node = EnumRanks.of(node.type()).ranks(node);
    }
    words = new long[data.size()];
    isBytes = node.type().form() == ValueForm.BYTES;
    if (isBytes) {
      BatchRunner.batches(
          data, batch -> locate(OperandReader.cells(storage, batch), (int) batch.position()));
    } else {
      read(data, node);
    }
  }

  private void locate(LeafPositions cells, int first) {
    long view = (long) views.size() << Integer.SIZE;
    views.add(cells.view());
    for (int i = 0; i < cells.count(); i++) {
      words[first + i] = view | cells.position(i);
      if (cells.position(i) == LeafPositions.NULL) {
        nulls.set(first + i);
      }
    }
  }

  private void read(ColumnData data, CompiledExpr node) {
    ValueForm form = node.type().form();
    boolean ranked = form == ValueForm.BIG || form == ValueForm.OBJECT;
    Object[] objects = new Object[ranked ? words.length : 0];
    BatchRunner.batches(
        data,
        batch -> {
          ValueBatch values = node.evaluate(batch);
          for (int i = 0, row = (int) batch.position(); i < values.count(); i++, row++) {
            if (values.states[i] != ValueBatch.PRESENT) {
              nulls.set(row);
            } else if (form == ValueForm.LONG) {
              words[row] = values.longs[i];
            } else if (form == ValueForm.DOUBLE) {
              long bits = Double.doubleToLongBits(values.doubles[i]);
              words[row] = bits < 0 ? bits ^ Long.MAX_VALUE : bits;
            } else {
              objects[row] = values.get(i);
            }
          }
        });
    if (ranked) {
      rank(objects, form);
    }
  }

  private void rank(Object[] objects, ValueForm order) {
    int[] sorted =
        IntStream.range(0, objects.length)
            .filter(row -> !nulls.get(row))
            .boxed()
            .sorted(Comparator.comparing(row -> objects[row], order))
            .mapToInt(Integer::intValue)
            .toArray();
    for (int i = 1; i < sorted.length; i++) {
      boolean tied = order.compare(objects[sorted[i]], objects[sorted[i - 1]]) == 0;
      words[sorted[i]] = tied ? words[sorted[i - 1]] : i;
    }
  }

  boolean hasNulls() {
    return !nulls.isEmpty();
  }

  boolean isNull(int row) {
    return nulls.get(row);
  }

  /**
   * A row's word. Text has one for each seven bytes, whose last byte counts those that are left.
   */
  long word(int row, int depth) {
    if (!isBytes) {
      return words[row];
    }
    ChunkView view = views.get((int) (words[row] >> Integer.SIZE));
    int at = (int) words[row];
    long skipped = (long) WORD_BYTES * depth;
    long left = view.size(at) - skipped;
    long start = view.start(at) + skipped;
    int taken = (int) Math.min(left, WORD_BYTES);
    long bytes = ChunkView.word(view.buffer(view.dataIndex(at)), start) & ((1L << (8 * taken)) - 1);
    return (Long.reverseBytes(bytes) | Math.min(left, WORD_BYTES + 1)) ^ Long.MIN_VALUE;
  }

  /** Whether rows that share this word have another. */
  boolean continuesAfter(long word) {
    return isBytes && (word & 0xff) > WORD_BYTES;
  }
}
