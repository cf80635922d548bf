package io.arrowbic.internal.compute.ops;

import io.arrowbic.error.MappingException;
import io.arrowbic.internal.binding.Binding;
import io.arrowbic.internal.binding.BoundColumn;
import io.arrowbic.internal.binding.RowOrigin;
import io.arrowbic.internal.codec.json.WideRow;
import io.arrowbic.internal.column.chunk.ColumnData;
import io.arrowbic.internal.column.field.Extensions;
import io.arrowbic.internal.column.layout.RecordFields;
import io.arrowbic.internal.failure.Failures;
import io.arrowbic.internal.reflect.Blueprint;
import io.arrowbic.internal.util.Printable;
import io.arrowbic.value.ItemType;
import java.util.List;

/** Joins the rows of two arrays, so that each item stays what it was. */
public final class Concatenation {
  private Concatenation() {}

  /** The rows of both, in the first's storage; in the second's, if only that holds them all. */
  public static <T> BoundColumn<T> of(BoundColumn<T> first, BoundColumn<T> second) {
    boolean otherRecords = areOtherRecords(first.binding(), second.binding());
    if (!otherRecords && second.data().field().equals(first.data().field())) {
      return join(first.binding(), first.data(), second.data());
    } else if (!otherRecords) {
      try (ColumnData tail = second.inForm(first.data().field())) {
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
      try (ColumnData head = first.cast(second.binding())) {
        return join(second.binding(), head, second.data());
      } catch (MappingException neither) {
        tooNarrow.addSuppressed(neither);
        throw tooNarrow;
      }
    }
  }

  /** A Deposit and a Withdrawal may have the same columns, and one must not become the other. */
  private static boolean areOtherRecords(Binding<?> first, Binding<?> second) {
    if (first == second || !RecordFields.isRecord(first.field())) {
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
    return name.equals(RecordFields.UNNAMED) ? "" : name;
  }

  /** An array whose class was taken from its items may hold just one variant of a sealed type. */
  private static <T> BoundColumn<T> asSealed(BoundColumn<T> first, BoundColumn<T> second) {
    ItemType own = first.binding().type();
    Class<?> parent =
        first
            .binding()
            .binder()
            .classes()
            .hierarchies()
            .commonParent(List.of(own.raw(), second.binding().type().raw()))
            .orElseThrow(
                () ->
                    Failures.of(
                        "Cannot concatenate: expected items of %s, but got %s"
                            .formatted(describe(first), describe(second)),
                        "Bring both to one class with as(...)."));
    Binding<T> sealed = first.binding().binder().forClass(own.as(parent));
    try (BoundColumn<T> head = new BoundColumn<>(sealed, first.cast(sealed))) {
      return convertingTail(head, second);
    }
  }

  private static <T> BoundColumn<T> convertingTail(BoundColumn<T> first, BoundColumn<T> second) {
    try (ColumnData tail =
        second.from(RowOrigin.startingAt(first.data().size())).cast(first.binding())) {
      return join(first.binding(), first.data(), tail);
    }
  }

  private static String describe(BoundColumn<?> items) {
    return items.binding().type()
        + " ("
        + Printable.brief(items.data().field().toString(), 200)
        + ")";
  }

  private static <T> BoundColumn<T> join(Binding<T> binding, ColumnData head, ColumnData tail) {
    return new BoundColumn<>(binding, ColumnData.join(binding.field(), head, tail));
  }
}
