package io.arrowbic.internal.mapping;

import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.internal.binding.Binding;
import io.arrowbic.internal.binding.BoundColumn;
import io.arrowbic.internal.column.chunk.ColumnData;
import io.arrowbic.internal.compute.ops.HeldColumn;

/**
 * Wraps columns in arrays, for the packages above theirs. It is a subclass only to be allowed to.
 */
public abstract class ArrayFactory extends ArrowbicArray<Object> {
  ArrayFactory(ArrowbicArray<Object> never) {
    super(never);
  }

  /** An array that takes over the caller's reference to the column. */
  public static <T> ArrowbicArray<T> wrap(BoundColumn<T> column) {
    return holding(new HeldColumn<>(column));
  }

  public static <T> ArrowbicArray<T> wrap(Binding<T> binding, ColumnData data) {
    return wrap(new BoundColumn<>(binding, data));
  }
}
