package io.arrowbic.internal.ops;

import io.arrowbic.error.ArrowbicException;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.bind.Binder;
import io.arrowbic.internal.bind.Binding;
import io.arrowbic.internal.data.ColumnData;
import io.arrowbic.internal.data.Memory;
import io.arrowbic.internal.data.Slice;
import io.arrowbic.internal.kernel.Copier;
import io.arrowbic.internal.series.RowFilter;
import io.arrowbic.internal.text.Printable;
import io.arrowbic.series.Series;
import io.arrowbic.value.ItemType;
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
    return Copier.collect(data.field(), memory, out -> out.append(data, rows));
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

  /** The rows of both, in the first's storage; in the second's, if only that holds them all. */
  public static <T> Typed<T> concat(Typed<T> first, Typed<T> second) {
    try (ColumnData tail = second.restyle(first.data().field())) {
      if (tail != null) {
        return join(first.binding(), first.data(), tail);
      }
    }
    ItemType own = first.binding().type();
    ItemType other = second.binding().type();
    if (!own.raw().isAssignableFrom(other.raw())) {
      throw new ArrowbicException(
          "Cannot concatenate: expected items of %s, but got %s.\nBring both to one class with as(...)."
              .formatted(describe(first), describe(second)));
    }
    try (ColumnData tail =
        second.binding().conform(second.data(), first.binding(), first.data().size())) {
      return join(first.binding(), first.data(), tail);
    } catch (MappingException tooNarrow) {
      if (own.raw() != other.raw()) {
        throw tooNarrow;
      }
      try (ColumnData head = first.binding().conform(first.data(), second.binding(), 0)) {
        return join(second.binding(), head, second.data());
      } catch (MappingException neither) {
        tooNarrow.addSuppressed(neither);
        throw tooNarrow;
      }
    }
  }

  private static String describe(Typed<?> items) {
    return items.binding().type()
        + " ("
        + Printable.brief(items.data().field().toString(), 200)
        + ")";
  }

  private static <T> Typed<T> join(Binding<T> binding, ColumnData head, ColumnData tail) {
    try (ColumnData.Builder out = new ColumnData.Builder()) {
      head.slices().forEach(out::share);
      tail.slices().forEach(out::share);
      return new Typed<>(binding, out.build(binding.field()));
    }
  }
}
