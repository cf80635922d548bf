package io.arrowbic.internal.ops;

import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.bind.Binder;
import io.arrowbic.internal.data.ColumnData;
import io.arrowbic.internal.data.Memory;
import io.arrowbic.internal.data.Slice;
import io.arrowbic.internal.kernel.Copier;
import io.arrowbic.internal.kernel.Take;
import io.arrowbic.internal.series.RowFilter;
import io.arrowbic.series.Series;
import java.util.Arrays;
import java.util.function.BiFunction;

/** The operations that choose rows and keep the Field. */
public final class RowOps {
  private RowOps() {}

  public static ColumnData take(ColumnData data, int[] rows, Memory memory) {
    for (int row : rows) {
      if (row < 0 || row >= data.size()) {
        throw new IndexOutOfBoundsException(
            "Position "
                + row
                + " is out of range: expected at least 0 and less than "
                + data.size());
      }
    }
    return Take.rows(data, rows, memory);
  }

  public static ColumnData filter(ColumnData data, boolean[] mask, Memory memory) {
    checkLength("filter", "the mask", mask.length, data.size());
    return keep(
        data,
        memory,
        (slice, first) -> {
          int[] rows = new int[slice.length() + 1];
          int kept = 0;
          for (int i = 0; i < slice.length(); i++) {
            rows[kept] = slice.from() + i;
            kept += mask[first + i] ? 1 : 0;
          }
          return Arrays.copyOf(rows, kept);
        });
  }

  public static ColumnData filter(ColumnData data, Series condition, Binder binder) {
    RowFilter filter = new RowFilter(condition, data.field(), binder);
    filter.checkPositions(data.size());
    return keep(data, binder.memory(), filter::select);
  }

  private static ColumnData keep(
      ColumnData data, Memory memory, BiFunction<Slice, Integer, int[]> chooser) {
    return Copier.collect(
        data.field(),
        memory,
        out -> {
          for (int i = 0; i < data.slices().size(); i++) {
            Slice slice = data.slices().get(i);
            int[] rows = chooser.apply(slice, data.startOf(i));
            out.append(data.field(), slice.chunk(), rows, rows.length);
          }
        });
  }

  static void checkLength(String action, String what, int length, int size) {
    if (length != size) {
      throw new ArrowbicException(
          "Cannot %s: expected %s values in %s, but got %s.\nGive one value for each row."
              .formatted(action, size, what, length));
    }
  }
}
