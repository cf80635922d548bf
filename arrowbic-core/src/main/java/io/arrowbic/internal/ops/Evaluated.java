package io.arrowbic.internal.ops;

import io.arrowbic.error.ArrowbicException;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.bind.Binder;
import io.arrowbic.internal.bind.Binding;
import io.arrowbic.internal.data.ColumnData;
import io.arrowbic.internal.data.Fields;
import io.arrowbic.internal.lang.Casts;
import io.arrowbic.internal.reflect.Variants;
import io.arrowbic.internal.series.Evaluator;
import io.arrowbic.internal.series.Outcome;
import io.arrowbic.series.Series;
import io.arrowbic.value.ItemType;
import io.arrowbic.value.Tensor;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** The rows that a series has, and a column of its value at each. */
@SuppressWarnings("ArrayRecordComponent") // They are never compared.
public record Evaluated(int[] positions, Typed<Object> values) implements AutoCloseable {
  private static final List<Class<?>> CONTAINERS = List.of(List.class, Set.class, Map.class);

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
        values -> new Typed<>(own, values.convert(target, own)));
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
    Set<Class<?>> classes = classesOf(values, binder);
    if (classes.size() == 1) {
      Binding<Object> binding = binder.declared(typeOf(values, binder));
      return new Typed<>(binding, binding.encode(values));
    } else if (!classes.stream().allMatch(Number.class::isAssignableFrom)) {
      throw notOneClass(classes);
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

  /** The type of some values of one class. That of a container follows from what they hold. */
  private static ItemType typeOf(List<?> values, Binder binder) {
    Set<Class<?>> classes = classesOf(values, binder);
    if (classes.size() != 1) {
      throw notOneClass(classes);
    }
    Class<?> type = classes.iterator().next();
    if (type == Map.class) {
      List<Map<?, ?>> maps = Casts.unchecked(values);
      return ItemType.of(
          type,
          List.of(partsType(maps, Map::keySet, binder), partsType(maps, Map::values, binder)));
    } else if (type == List.class || type == Set.class) {
      List<Collection<?>> collections = Casts.unchecked(values);
      return ItemType.of(type, List.of(partsType(collections, elements -> elements, binder)));
    } else if (type == Tensor.class) {
      Tensor<?> first =
          (Tensor<?>) values.stream().filter(Objects::nonNull).findFirst().orElseThrow();
      return ItemType.of(type, List.of(ItemType.of(first.elementType())));
    }
    return ItemType.of(type);
  }

  private static <C> ItemType partsType(
      List<C> containers, Function<C, Collection<?>> parts, Binder binder) {
    return typeOf(
        containers.stream()
            .filter(Objects::nonNull)
            .map(parts)
            .flatMap(Collection::stream)
            .toList(),
        binder);
  }

  private static Set<Class<?>> classesOf(List<?> values, Binder binder) {
    Set<Class<?>> classes = new LinkedHashSet<>();
    for (Object value : values) {
      if (value != null) {
        classes.add(classOf(value));
      }
    }
    Set<Class<?>> declared = new LinkedHashSet<>();
    classes.forEach(type -> declared.add(binder.declaredClass(type)));
    return declared.size() == 1
        ? declared
        : Variants.commonParent(declared).<Set<Class<?>>>map(Set::of).orElse(declared);
  }

  private static Class<?> classOf(Object value) {
    Class<?> own = Variants.classOf(value);
    // A container of the user's own may have a custom type.
    return own.getPackageName().startsWith("java.util")
        ? CONTAINERS.stream().filter(type -> type.isInstance(value)).findFirst().orElse(own)
        : own;
  }

  private static ArrowbicException notOneClass(Set<Class<?>> classes) {
    return new ArrowbicException(
        "Cannot make a column: expected values of one class, but got "
            + classes.stream().map(Class::getSimpleName).toList()
            + ".\nGive values of one class.");
  }

  @Override
  public void close() {
    values.close();
  }
}
