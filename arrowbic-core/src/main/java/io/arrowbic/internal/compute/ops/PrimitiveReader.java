package io.arrowbic.internal.compute.ops;

import io.arrowbic.codec.Decoder;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.binding.Binding;
import io.arrowbic.internal.binding.BoundColumn;
import io.arrowbic.internal.column.chunk.ChunkView;
import io.arrowbic.internal.column.chunk.ColumnData;
import io.arrowbic.internal.column.chunk.Slice;
import io.arrowbic.internal.failure.Failures;
import io.arrowbic.internal.util.Boxes;
import io.arrowbic.value.ItemType;

/** Reads a column of numbers or booleans with no boxing, by the rules for reading into a class. */
public final class PrimitiveReader {
  private PrimitiveReader() {}

  /** Takes the value of one row. */
  public interface Sink {
    void accept(Decoder<?> decoder, int row, int position);
  }

  public static void read(BoundColumn<?> column, Class<?> box, Sink sink) {
    ColumnData data = column.data();
    Binding<Object> binding =
        column.binding().binder().forClassOnField(ItemType.of(box), data.field());
    int position = 0;
    try {
      for (Slice slice : data.slices()) {
        Decoder<Object> decoder = binding.codec().decoder(slice.chunk());
        ChunkView view = new ChunkView(data.field(), slice.chunk());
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
      throw Failures.during("read", data.field().getName(), position, e);
    }
  }
}
