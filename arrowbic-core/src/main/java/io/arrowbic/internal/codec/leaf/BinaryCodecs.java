package io.arrowbic.internal.codec.leaf;

import io.arrowbic.codec.BufferReader;
import io.arrowbic.codec.Buffers;
import io.arrowbic.codec.Chunk;
import io.arrowbic.codec.Codec;
import io.arrowbic.codec.Decoder;
import io.arrowbic.codec.Encoder;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.column.chunk.ChunkView;
import io.arrowbic.internal.column.field.Shape;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** Codecs for binary columns. */
public final class BinaryCodecs {
  private BinaryCodecs() {}

  public static boolean holdsBytes(Field field) {
    return isFixed(field) || TextCodecs.isBinary(field) || TextCodecs.isText(field);
  }

  private static boolean isFixed(Field field) {
    return field.getType() instanceof ArrowType.FixedSizeBinary;
  }

  public static Codec<byte[]> codec(Field field) {
    return Codec.of(
        field,
        buffers -> isFixed(field) ? fixedEncoder(buffers, Shape.width(field)) : encoder(buffers),
        chunk -> decoder(field, chunk));
  }

  public static Decoder<byte[]> decoder(Field field, Chunk chunk) {
    if (Shape.of(field) != Shape.BYTES) {
      return new ChunkView(field, chunk)::bytes;
    }
    BufferReader offsets = BufferReader.of(chunk);
    BufferReader data = new BufferReader(chunk.buffers().get(1));
    int width = Shape.width(field);
    return row -> {
      long start = offsets.getInteger(row, width);
      byte[] value = new byte[Math.toIntExact(offsets.getInteger(row + 1, width) - start)];
      data.getBytes(start, value, value.length);
      return value;
    };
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
