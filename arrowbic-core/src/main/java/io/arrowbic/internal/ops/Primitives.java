package io.arrowbic.internal.ops;

import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.codec.Decoder;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.bind.Binding;
import io.arrowbic.internal.data.ColumnData;
import io.arrowbic.internal.data.Slice;
import io.arrowbic.internal.kernel.View;
import io.arrowbic.internal.lang.Boxes;
import io.arrowbic.value.ItemType;

/** Reads a column of numbers or booleans with no boxing, by the rules for reading into a class. */
public final class Primitives {
  private Primitives() {}

  /** Takes the value of one row. */
  public interface Sink {
    void accept(Decoder<?> decoder, int row, int position);
  }

  public static void read(ArrowbicArray<?> array, Class<?> box, Sink sink) {
    try (Typed<?> column = Typed.of(array)) {
      read(column, box, sink);
    }
  }

  private static void read(Typed<?> column, Class<?> box, Sink sink) {
    ColumnData data = column.data();
    Binding<Object> binding = column.binding().binder().reading(ItemType.of(box), data.field());
    int position = 0;
    try {
      for (Slice slice : data.slices()) {
        Decoder<Object> decoder = binding.codec().decoder(slice.chunk());
        View view = new View(data.field(), slice.chunk());
        for (int row = slice.from(); row < slice.to(); row++, position++) {
          if (view.isNull(row)) {
            throw new MappingException(
                "expected a " + Boxes.unbox(box) + ", but the value is null",
                "Filter the nulls out first, or read boxed values with toList().");
          }
          sink.accept(decoder, row, position);
        }
      }
    } catch (MappingException e) {
      throw MappingException.within(data.field().getName(), e).during("read", position);
    }
  }
}
