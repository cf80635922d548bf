package io.arrowbic.samples;

import io.arrowbic.ArrowbicBuilder;
import io.arrowbic.annotation.ColumnOptions;
import io.arrowbic.value.TypeRef;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Rows that hold values of one type, and last its null.
 *
 * @param name what the type is called in checks and in file names
 * @param settings what the builder needs for it
 */
public record Sample<T>(
    String name, TypeRef<Row<T>> type, List<Row<T>> rows, UnaryOperator<ArrowbicBuilder> settings) {

  /** A value as a column, and once more as a list's only element, where tools often differ. */
  public record Row<T>(int id, @Nullable T value, List<@Nullable T> nested) {}

  static <T> Sample<T> of(String name, TypeRef<Row<T>> type, List<T> values) {
    List<@Nullable T> all = new ArrayList<>(values);
    // An Optional's null is the empty one.
    if (!(values.get(0) instanceof Optional)) {
      all.add(null);
    }
    List<Row<T>> rows = new ArrayList<>();
    for (T value : all) {
      rows.add(new Row<>(rows.size(), value, Collections.singletonList(value)));
    }
    return new Sample<>(name, type, rows, builder -> builder);
  }

  Sample<T> with(UnaryOperator<ArrowbicBuilder> settings) {
    return new Sample<>(name, type, rows, settings);
  }

  Sample<T> withoutNull() {
    return new Sample<>(name, type, rows.subList(0, rows.size() - 1), settings);
  }

  Sample<T> declaring(UnaryOperator<ColumnOptions> options) {
    return with(b -> b.column(Row.class, "value", options).column(Row.class, "nested", options));
  }
}
