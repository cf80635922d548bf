package io.arrowbic.internal.codec.leaf;

import io.arrowbic.codec.BufferReader;
import io.arrowbic.codec.BufferWriter;
import io.arrowbic.codec.Buffers;
import io.arrowbic.codec.Chunk;
import io.arrowbic.codec.Codec;
import io.arrowbic.codec.Decoder;
import io.arrowbic.codec.Encoder;
import io.arrowbic.codec.ValidityWriter;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Field;

/** The codec of a boolean column. */
public final class BooleanCodecs {
  private BooleanCodecs() {}

  public static Codec<Boolean> codec(Field field) {
    return Codec.of(field, BitEncoder::new, BitDecoder::new);
  }

  private static final class BitEncoder extends Encoder<Boolean> {
    private final Buffers buffers;
    private final BufferWriter data;
    private final ValidityWriter validity;
    private long word;
    private int rows;

    BitEncoder(Buffers buffers) {
      this.buffers = buffers;
      this.data = buffers.newWriter();
      this.validity = buffers.newValidity();
    }

    @Override
    public void add(Boolean value) {
      addBoolean(value);
    }

    @Override
    public void addBoolean(boolean value) {
      // The JIT makes this int without a branch, which it would not do for a long.
      int bit = value ? 1 : 0;
      word |= (long) bit << rows;
      if ((++rows & 63) == 0) {
        flush();
      }
    }

    @Override
    public void skip() {
      validity.setNull(rows);
      addBoolean(false);
    }

    @Override
    public Chunk finish() {
      int length = rows;
      if ((length & 63) != 0) {
        flush();
      }
      rows = 0;
      return buffers.finish(length, validity, List.of(data), List.of());
    }

    private void flush() {
      data.putLong(word);
      word = 0;
    }
  }

  private static final class BitDecoder implements Decoder<Boolean> {
    private final BufferReader data;

    BitDecoder(Chunk chunk) {
      data = BufferReader.of(chunk);
    }

    @Override
    public Boolean get(int row) {
      return getBoolean(row);
    }

    @Override
    public boolean getBoolean(int row) {
      return data.getBit(row);
    }
  }
}
