package io.arrowbic.types;

import io.arrowbic.codec.Buffers;
import io.arrowbic.codec.Codec;
import io.arrowbic.codec.Encoder;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.kernel.Shape;
import io.arrowbic.internal.kernel.View;
import io.arrowbic.internal.storage.BytesEncoder;
import io.arrowbic.internal.storage.FixedEncoder;
import io.arrowbic.internal.storage.Lists;
import io.arrowbic.internal.storage.Texts;
import io.arrowbic.registry.BindContext;
import io.arrowbic.value.ItemType;
import java.util.List;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** {@code byte[]}. */
final class BinaryType extends PlainType {
  BinaryType() {
    super("binary");
  }

  @Override
  public boolean supports(ItemType type) {
    return type.raw() == byte[].class;
  }

  @Override
  public Codec<?> bind(ItemType type, BindContext context) {
    Field field = context.field(ArrowType.Binary.INSTANCE, List.of());
    boolean fixed = field.getType() instanceof ArrowType.FixedSizeBinary;
    if (Lists.isList(field)) {
      return context.storage(type);
    } else if (!fixed && !Texts.isBinary(field) && !Texts.isText(field)) {
      throw context.mismatch();
    }
    return Codec.<byte[]>of(
        field,
        buffers -> fixed ? fixedEncoder(buffers, Shape.width(field)) : encoder(buffers),
        chunk -> new View(field, chunk)::bytes);
  }

  private static Encoder<byte[]> encoder(Buffers buffers) {
    return new BytesEncoder<>(buffers) {
      @Override
      public void add(byte[] value) {
        data.putBytes(value, 0, value.length);
        end();
      }
    };
  }

  private static Encoder<byte[]> fixedEncoder(Buffers buffers, int size) {
    if (size == 0) {
      throw new MappingException(
          "a binary of width 0 cannot be written from items", "Use a plain binary column.");
    }
    return new FixedEncoder<>(buffers, size) {
      @Override
      public void add(byte[] value) {
        if (value.length != width) {
          throw new MappingException(
              "the value has "
                  + value.length
                  + " bytes, and the column holds "
                  + width
                  + " in each row",
              "Give that many, or use a binary column of no fixed size.");
        }
        data.putBytes(value, 0, width);
      }
    };
  }
}
