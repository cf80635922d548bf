package io.arrowbic.internal.compute.ops;

import io.arrowbic.error.MappingException;
import io.arrowbic.internal.binding.Binding;
import io.arrowbic.internal.binding.BoundColumn;
import io.arrowbic.internal.column.chunk.ColumnData;
import io.arrowbic.internal.util.Unchecked;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Encodes the values that a user gives for a column, whose own binding is {@code own}. */
final class GivenValues {
  private GivenValues() {}

  /** An array's column or any Java values, checked and encoded. */
  static ColumnData encode(Iterable<?> values, Binding<Object> own, Field target) {
    HeldColumn<?> array = HeldColumn.of(values);
    if (array != null) {
      try (BoundColumn<?> column = array.acquire()) {
        return cast(column, own, target);
      }
    }
    List<@Nullable Object> list = listOf(values);
    // Only its own codec knows how a custom type is stored, or what rounding a field declares.
    if (list.stream().allMatch(value -> value == null || own.type().raw().isInstance(value))) {
      try (BoundColumn<Object> column = new BoundColumn<>(own, own.encode(list))) {
        return column.cast(target);
      } catch (MappingException refused) {
        // The column may take the values by the looser rules for plain values. If not, that failure
        // names it.
        return own.binder().forAnyValues(target).encode(list);
      }
    }
    return own.binder().forAnyValues(target).encode(list);
  }

  static List<@Nullable Object> listOf(Iterable<?> values) {
    List<@Nullable Object> list = new ArrayList<>();
    values.forEach(list::add);
    return list;
  }

  /** A column's values, exactly or with the rounding that {@code own} declares. */
  static ColumnData cast(BoundColumn<?> column, Binding<Object> own, Field target) {
    try {
      return column.cast(target);
    } catch (MappingException inexact) {
      if (own.type().raw() != column.binding().type().raw()) {
        throw inexact;
      }
      Iterable<Object> values = () -> Unchecked.cast(column.iterator());
      try (BoundColumn<Object> rounded = new BoundColumn<>(own, own.encode(values))) {
        return rounded.cast(target);
      } catch (MappingException again) {
        // The earlier failure names the column, so it wins unless rounding got past its row.
        throw again.row().orElse(-1) > inexact.row().orElse(-1) ? again : inexact;
      }
    }
  }
}
