package io.arrowbic.internal.ops;

import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.Internals;
import io.arrowbic.internal.bind.ArrayContent;
import io.arrowbic.internal.bind.Binding;
import io.arrowbic.internal.bind.Storages;
import io.arrowbic.internal.data.ColumnData;
import io.arrowbic.internal.data.Memory;
import io.arrowbic.internal.kernel.Copier;
import io.arrowbic.internal.kernel.Layouts;
import io.arrowbic.internal.kernel.Restyle;
import io.arrowbic.internal.lang.Casts;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** A column with the Java type of its values. Closing it closes the column. */
public record Typed<T>(Binding<T> binding, ColumnData data) implements AutoCloseable {
  public static <T> Typed<T> of(ArrowbicArray<T> array) {
    ArrayContent<T> content = Internals.content(array);
    return new Typed<>(content.binding(), content.acquire());
  }

  /** Takes over the data. */
  public ArrowbicArray<T> toArray() {
    return Internals.array(binding, data);
  }

  /**
   * An array's column or any Java values, checked and encoded for a column whose own binding is
   * given.
   */
  static ColumnData encode(Iterable<?> values, Binding<Object> own, Field target) {
    if (values instanceof ArrowbicArray<?> array) {
      try (Typed<?> typed = of(array)) {
        return typed.convert(target, own);
      }
    }
    List<@Nullable Object> list = listOf(values);
    // Only its own codec knows how a custom type is stored, or what rounding a field declares.
    if (list.stream().allMatch(value -> value == null || own.type().raw().isInstance(value))) {
      try (Typed<Object> typed = new Typed<>(own, own.encode(list))) {
        return typed.convert(target);
      } catch (MappingException refused) {
        // Its elements may be of looser types, and otherwise this fails too and names the column.
        return own.binder().dynamic(target).encode(list);
      }
    }
    return own.binder().dynamic(target).encode(list);
  }

  static List<@Nullable Object> listOf(Iterable<?> values) {
    List<@Nullable Object> list = new ArrayList<>();
    values.forEach(list::add);
    return list;
  }

  Memory memory() {
    return binding.memory();
  }

  /** The same values in another Field, or an error at the first that does not fit it exactly. */
  ColumnData convert(Field target) {
    ColumnData shared = restyle(target);
    return shared != null
        ? shared
        : binding
            .binder()
            .dynamic(target)
            .encode(() -> Casts.unchecked(binding.iterator(data, 0, null)));
  }

  /** The same, but with any rounding that the column's own binding declares. */
  ColumnData convert(Field target, Binding<Object> own) {
    try {
      return convert(target);
    } catch (MappingException inexact) {
      if (own.type().raw() != binding.type().raw()) {
        throw inexact;
      }
      Iterable<Object> values = () -> Casts.unchecked(binding.iterator(data, 0, null));
      try (Typed<Object> rounded = new Typed<>(own, own.encode(values))) {
        return rounded.convert(target);
      } catch (MappingException again) {
        // The first names the column, but it may be at a row that rounding mends.
        throw again.row().orElse(-1) > inexact.row().orElse(-1) ? again : inexact;
      }
    }
  }

  /** The same values in a Field that differs at most in physical form; else null. */
  @Nullable ColumnData restyle(Field target) {
    Field field = data.field();
    if (Storages.holdsAs(field, data, target)) {
      return data.withField(target);
    }
    Field plain = Layouts.plain(field);
    if (!Layouts.same(plain, Layouts.plain(target))) {
      return null;
    }
    try (ColumnData tidy = Copier.collect(plain, memory(), out -> out.append(data))) {
      return Storages.holdsAs(plain, tidy, Layouts.plain(target))
          ? Restyle.apply(target, tidy, memory())
          : null;
    }
  }

  @Override
  public void close() {
    data.close();
  }
}
