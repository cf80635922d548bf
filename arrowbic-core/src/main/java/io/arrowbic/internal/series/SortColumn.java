package io.arrowbic.internal.series;

import io.arrowbic.internal.data.ColumnData;
import io.arrowbic.internal.kernel.Cells;
import io.arrowbic.internal.kernel.Route;
import io.arrowbic.internal.kernel.View;
import java.math.BigDecimal;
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
  private final List<View> views = new ArrayList<>();
  private final boolean isBytes;

  SortColumn(ColumnData data, Route route) {
    Node node = Stored.node(route);
    if (Enums.isNamed(node.type())) {
      node = Enums.of(node.type()).ranks(node);
    }
    words = new long[data.size()];
    isBytes = node.type().form() == Form.BYTES;
    if (isBytes) {
      Evaluation.batches(data, batch -> locate(Stored.cells(route, batch), (int) batch.position()));
    } else {
      read(data, node);
    }
  }

  private void locate(Cells cells, int first) {
    long view = (long) views.size() << Integer.SIZE;
    views.add(cells.view());
    for (int i = 0; i < cells.count(); i++) {
      words[first + i] = view | cells.position(i);
      if (cells.position(i) == Cells.NULL) {
        nulls.set(first + i);
      }
    }
  }

  private void read(ColumnData data, Node node) {
    Form form = node.type().form();
    BigDecimal[] numbers = new BigDecimal[form == Form.BIG ? words.length : 0];
    Evaluation.batches(
        data,
        batch -> {
          Values values = node.evaluate(batch);
          for (int i = 0, row = (int) batch.position(); i < values.count(); i++, row++) {
            if (values.states[i] != Values.PRESENT) {
              nulls.set(row);
            } else if (form == Form.LONG) {
              words[row] = values.longs[i];
            } else if (form == Form.DOUBLE) {
              long bits = Double.doubleToLongBits(values.doubles[i]);
              words[row] = bits < 0 ? bits ^ Long.MAX_VALUE : bits;
            } else {
              numbers[row] = (BigDecimal) values.get(i);
            }
          }
        });
    if (form == Form.BIG) {
      rank(numbers);
    }
  }

  private void rank(BigDecimal[] numbers) {
    int[] sorted =
        IntStream.range(0, numbers.length)
            .filter(row -> !nulls.get(row))
            .boxed()
            .sorted(Comparator.comparing(row -> numbers[row]))
            .mapToInt(Integer::intValue)
            .toArray();
    for (int i = 1; i < sorted.length; i++) {
      boolean tied = numbers[sorted[i]].compareTo(numbers[sorted[i - 1]]) == 0;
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
    View view = views.get((int) (words[row] >> Integer.SIZE));
    int at = (int) words[row];
    long skipped = (long) WORD_BYTES * depth;
    long left = view.size(at) - skipped;
    long start = view.start(at) + skipped;
    int taken = (int) Math.min(left, WORD_BYTES);
    long bytes = View.word(view.buffer(view.dataIndex(at)), start) & ((1L << (8 * taken)) - 1);
    return (Long.reverseBytes(bytes) | Math.min(left, WORD_BYTES + 1)) ^ Long.MIN_VALUE;
  }

  /** Whether rows that share this word have another. */
  boolean continuesAfter(long word) {
    return isBytes && (word & 0xff) > WORD_BYTES;
  }
}
