package io.arrowbic.internal.ops;

import com.fasterxml.jackson.databind.JsonNode;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.bind.Binder;
import io.arrowbic.internal.bind.Binding;
import io.arrowbic.internal.data.ColumnData;
import io.arrowbic.internal.data.Fields;
import io.arrowbic.internal.reflect.Variants;
import io.arrowbic.internal.series.Evaluator;
import io.arrowbic.internal.series.Outcome;
import io.arrowbic.series.Series;
import io.arrowbic.value.ItemType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** The rows that a series has, and a column of its value at each. */
@SuppressWarnings("ArrayRecordComponent") // They are never compared.
public record Evaluated(int[] positions, Typed<Object> values) implements AutoCloseable {

  /** The values in the type that they have of themselves. */
  public static Evaluated of(Series series, Typed<?> items) {
    Binder binder = items.binding().binder();
    return evaluate(
        series,
        items,
        values -> infer(values, binder),
        values -> new Typed<>(values.binding(), values.data().retain()));
  }

  /** The values as an existing column stores them. */
  static Evaluated into(Series series, Typed<?> items, Binding<Object> own, Field target) {
    return evaluate(
        series,
        items,
        values -> new Typed<>(own, Typed.encode(values, own, target)),
        values -> new Typed<>(own, values.convert(target)));
  }

  private static Evaluated evaluate(
      Series series,
      Typed<?> items,
      Function<List<@Nullable Object>, Typed<Object>> encoder,
      UnaryOperator<Typed<Object>> converter) {
    Binder binder = items.binding().binder();
    Outcome outcome = Evaluator.evaluate(series, items.data(), binder);
    int[] positions = outcome.positions();
    try {
      if (outcome instanceof Outcome.Given given) {
        return new Evaluated(positions, encoder.apply(given.values()));
      }
      try (Typed<Object> values =
          outcome instanceof Outcome.Computed computed
              ? new Typed<>(binder.regenerated(computed.values().field()), computed.values())
              : column((Outcome.Column) outcome, items)) {
        return new Evaluated(positions, converter.apply(values));
      }
    } catch (MappingException e) {
      // The encoder has counted only the rows that the series has.
      e.row().ifPresent(index -> e.during("write", positions[(int) index]));
      throw e;
    }
  }

  private static Typed<Object> column(Outcome.Column column, Typed<?> items) {
    Leaves leaves = new Leaves(column.route(), false, items.memory());
    Binding<Object> binding = leaves.binding(items.binding());
    try (ColumnData all = leaves.read(items.data())) {
      int[] rows = column.positions();
      return new Typed<>(
          binding,
          rows.length == all.size() ? all.retain() : RowOps.take(all, rows, items.memory()));
    }
  }

  /** The one class of the values; for numbers of several classes, one that holds them all. */
  private static Typed<Object> infer(List<@Nullable Object> values, Binder binder) {
    Set<Class<?>> classes = new LinkedHashSet<>();
    for (Object value : values) {
      if (value != null) {
        classes.add(value instanceof JsonNode ? JsonNode.class : Variants.classOf(value));
      }
    }
    if (classes.size() == 1) {
      Binding<Object> binding = binder.declared(ItemType.of(classes.iterator().next()));
      return new Typed<>(binding, binding.encode(values));
    } else if (!classes.stream().allMatch(Number.class::isAssignableFrom)) {
      throw new ArrowbicException(
          "Cannot make a column: expected values of one class, but got "
              + classes.stream().map(Class::getSimpleName).toList()
              + ".\nGive values of one class.");
    }
    boolean big = classes.contains(BigDecimal.class) || classes.contains(BigInteger.class);
    boolean floating = classes.contains(Double.class) || classes.contains(Float.class);
    Field field =
        classes.isEmpty()
            ? Fields.nullable(Descent.WRAPPED, ArrowType.Null.INSTANCE)
            : binder
                .declared(
                    ItemType.of(big ? BigDecimal.class : floating ? Double.class : Long.class))
                .field();
    return new Typed<>(binder.regenerated(field), binder.dynamic(field).encode(values));
  }

  @Override
  public void close() {
    values.close();
  }
}
