package io.arrowbic.internal.ops;

import io.arrowbic.error.ArrowbicException;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.bind.Binding;
import io.arrowbic.internal.data.ColumnData;
import io.arrowbic.internal.data.Extensions;
import io.arrowbic.internal.io.ItemLayout;
import io.arrowbic.internal.reflect.Blueprint;
import io.arrowbic.internal.reflect.Variants;
import io.arrowbic.internal.storage.WideRow;
import io.arrowbic.internal.text.Printable;
import io.arrowbic.value.ItemType;
import java.util.List;

/** Joins the rows of two arrays, so that each item stays what it was. */
public final class Concatenation {
  private Concatenation() {}

  /** The rows of both, in the first's storage; in the second's, if only that holds them all. */
  public static <T> Typed<T> of(Typed<T> first, Typed<T> second) {
    boolean otherRecords = areOtherRecords(first.binding(), second.binding());
    if (!otherRecords) {
      try (ColumnData tail = second.restyle(first.data().field())) {
        if (tail != null) {
          return join(first.binding(), first.data(), tail);
        }
      }
    }
    Class<?> own = first.binding().type().raw();
    Class<?> other = second.binding().type().raw();
    if (otherRecords || !own.isAssignableFrom(other)) {
      return asSealed(first, second);
    }
    try {
      return convertingTail(first, second);
    } catch (MappingException tooNarrow) {
      if (own != other) {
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

  /** A Deposit and a Withdrawal may have the same columns, and one must not become the other. */
  private static boolean areOtherRecords(Binding<?> first, Binding<?> second) {
    if (first == second || !ItemLayout.isRow(first.field())) {
      return false;
    } else if (isDeclared(first) && isDeclared(second)) {
      return first.type().raw() != second.type().raw();
    }
    String own = nameOf(first);
    String other = nameOf(second);
    return !own.isEmpty() && !other.isEmpty() && !own.equals(other);
  }

  private static boolean isDeclared(Binding<?> items) {
    return Blueprint.of(items.type().raw()) == null && items.type().raw() != WideRow.class;
  }

  /** Empty for rows that no class was named for. */
  private static String nameOf(Binding<?> items) {
    String name =
        isDeclared(items)
            ? items.type().raw().getSimpleName()
            : Extensions.className(Extensions.metadata(items.field()));
    return name.equals(Members.UNNAMED) ? "" : name;
  }

  /** An array whose class was taken from its items may hold just one variant of a sealed type. */
  private static <T> Typed<T> asSealed(Typed<T> first, Typed<T> second) {
    ItemType own = first.binding().type();
    Class<?> parent =
        Variants.commonParent(List.of(own.raw(), second.binding().type().raw()))
            .orElseThrow(
                () ->
                    new ArrowbicException(
                        "Cannot concatenate: expected items of %s, but got %s.\nBring both to one class with as(...)."
                            .formatted(describe(first), describe(second))));
    Binding<T> sealed = first.binding().binder().declared(own.as(parent));
    try (Typed<T> head = new Typed<>(sealed, first.binding().conform(first.data(), sealed, 0))) {
      return convertingTail(head, second);
    }
  }

  private static <T> Typed<T> convertingTail(Typed<T> first, Typed<T> second) {
    try (ColumnData tail =
        second.binding().conform(second.data(), first.binding(), first.data().size())) {
      return join(first.binding(), first.data(), tail);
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
