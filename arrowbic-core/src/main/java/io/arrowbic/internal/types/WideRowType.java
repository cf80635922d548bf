package io.arrowbic.internal.types;

import io.arrowbic.codec.Codec;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.codec.json.WideRow;
import io.arrowbic.registry.BindContext;
import io.arrowbic.registry.Codecs;
import io.arrowbic.value.ItemType;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** The map-like rows of a struct for which no record is made. */
final class WideRowType extends PlainType {
  WideRowType() {
    super("row", WideRow.class);
  }

  @Override
  public Codec<?> bind(ItemType type, BindContext context) {
    Field field = context.stored();
    if (field == null) {
      throw new MappingException(
          "a row has no schema without its items", "Write the array that it came from.");
    }
    List<Field> children = field.getChildren();
    List<Codec<Object>> members =
        IntStream.range(0, children.size())
            .mapToObj(
                i ->
                    context.child(
                        "." + children.get(i).getName(),
                        children.get(i).getName(),
                        type.argument(i),
                        children.get(i)))
            .toList();
    WideRow.Layout layout = WideRow.Layout.of(field, type);
    return Codecs.struct(field, members)
        .<WideRow>map(row -> cells(row, layout), cells -> new WideRow(layout, cells));
  }

  private static @Nullable Object[] cells(WideRow row, WideRow.Layout layout) {
    if (!row.layout().positions().equals(layout.positions())) {
      throw new MappingException(
          "the row has other columns than the first", "Write rows of one schema together.");
    }
    return row.cells().toArray();
  }
}
