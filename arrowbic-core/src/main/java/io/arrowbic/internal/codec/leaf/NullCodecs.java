package io.arrowbic.internal.codec.leaf;

import io.arrowbic.codec.Buffers;
import io.arrowbic.codec.Chunk;
import io.arrowbic.codec.Codec;
import io.arrowbic.codec.Encoder;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.util.Printable;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Field;

/** The codec of a column of the null type. */
public final class NullCodecs {
  private NullCodecs() {}

  public static <T> Codec<T> codec(Field field) {
    return Codec.of(field, NullEncoder::new, chunk -> row -> null);
  }

  private static final class NullEncoder<T> extends Encoder<T> {
    private final Buffers buffers;
    private int rows;

    NullEncoder(Buffers buffers) {
      this.buffers = buffers;
    }

    @Override
    public void add(T value) {
      throw new MappingException(
          "the column is of the null type, and the value is " + Printable.value(value),
          "Use a column of the value's type.");
    }

    @Override
    public void skip() {
      rows++;
    }

    @Override
    public Chunk finish() {
      int length = rows;
      rows = 0;
      return buffers.hold(new Chunk(length, length, null, List.of(), List.of(), null));
    }
  }
}
