package io.arrowbic.internal.codec.nested;

import io.arrowbic.codec.Codec;
import io.arrowbic.codec.Decoder;
import io.arrowbic.codec.Encoder;
import io.arrowbic.internal.column.chunk.ChunkView;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Field;

/** Codecs for list columns of any kind. */
public final class ListCodecs {
  public static final String ELEMENT = "item";

  private ListCodecs() {}

  public static boolean isList(Field field) {
    return switch (field.getType().getTypeID()) {
      case List, LargeList, FixedSizeList, ListView, LargeListView -> true;
      default -> false;
    };
  }

  public static <C> Codec<C> codec(
      Field field, Codec<Object> element, ContainerElements<C> elements) {
    return Codec.of(
        field,
        buffers -> {
          Encoder<Object> values = element.encoder(buffers);
          return new ListEncoder<C>(buffers, field, values) {
            @Override
            public void add(C container) {
              end(elements.write(container, values));
            }
          };
        },
        chunk -> {
          ChunkView lists = new ChunkView(field, chunk);
          Decoder<Object> decoder = element.decoder(chunk.children().get(0));
          return row -> elements.read(decoder, (int) lists.start(row), (int) lists.size(row));
        });
  }
}
