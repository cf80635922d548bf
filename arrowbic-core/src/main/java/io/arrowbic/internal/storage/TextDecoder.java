package io.arrowbic.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.arrowbic.codec.BufferReader;
import io.arrowbic.codec.Chunk;
import io.arrowbic.codec.Decoder;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.kernel.Shape;
import io.arrowbic.internal.kernel.View;
import io.arrowbic.internal.lang.Casts;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.util.function.Function;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * Reads UTF-8 in any layout, and converts each string to an immutable value. Short values that
 * repeat are made once.
 */
public final class TextDecoder<T> extends Window implements Decoder<T> {
  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final int WINDOW_BYTES = 32 << 10;
  private static final int KEY_BYTES = 16;
  private static final int CACHE_BITS = 12;
  private static final int ROWS_BEFORE_CACHING = 64;
  private static final int ROWS_PER_TRIAL = 4096;

  /** For each length, the bits that it covers in a key's two words. */
  private static final long[] MASKS = new long[2 * KEY_BYTES];

  static {
    for (int length = 0; length < KEY_BYTES; length++) {
      MASKS[2 * length] = length < 8 ? (1L << (8 * length)) - 1 : -1L;
      MASKS[2 * length + 1] = length < 8 ? 0 : (1L << (8 * (length - 8))) - 1;
    }
  }

  private final BufferReader data;
  private final @Nullable Function<String, T> convert;
  private byte[] bytes = {};
  private long firstByte;

  // A value of up to 15 bytes is its own key: two words, with the length in the last byte.
  private long[] keys = {};
  private @Nullable Object[] cached = {};
  private int cachedBelow;
  private long rowsUntilReview = ROWS_BEFORE_CACHING;
  private int misses;

  private TextDecoder(Chunk chunk, int offsetWidth, @Nullable Function<String, T> convert) {
    super(chunk, offsetWidth, 1);
    this.data = new BufferReader(chunk.buffers().get(1));
    this.convert = convert;
  }

  /** With no conversion, the values are the strings. */
  public static <T> Decoder<T> of(Field field, Chunk chunk, @Nullable Function<String, T> convert) {
    if (Shape.of(field) == Shape.BYTES) {
      return new TextDecoder<>(chunk, Shape.width(field), convert);
    }
    View view = new View(field, chunk);
    return row -> {
      byte[] bytes = view.bytes(row);
      return make(bytes, 0, bytes.length, convert);
    };
  }

  @Override
  public T get(int row) {
    int at = index(row);
    long start = values[at];
    int offset = (int) (start - firstByte);
    int length = (int) (values[at + 1] - start);
    if (length >= cachedBelow) {
      return make(bytes, offset, length, convert);
    }
    long low = (long) WORD.get(bytes, offset) & MASKS[2 * length];
    long high =
        ((long) WORD.get(bytes, offset + 8) & MASKS[2 * length + 1]) | ((long) (length + 1) << 56);
    int slot = (int) (((low + 31 * high) * 0x9E3779B97F4A7C15L) >>> (64 - CACHE_BITS));
    if (keys[2 * slot] == low && keys[2 * slot + 1] == high) {
      return Casts.unchecked(requireNonNull(cached[slot]));
    }
    misses++;
    T value = make(bytes, offset, length, convert);
    keys[2 * slot] = low;
    keys[2 * slot + 1] = high;
    cached[slot] = value;
    return value;
  }

  /** A String can be made only from the heap, so the bytes of the window's rows are copied too. */
  @Override
  void moveTo(int row) {
    super.moveTo(row);
    firstByte = values[0];
    while (count > 1 && values[count] - firstByte > WINDOW_BYTES) {
      count /= 2;
    }
    int size = Math.toIntExact(values[count] - firstByte + KEY_BYTES);
    if (bytes.length < size) {
      bytes = new byte[size > WINDOW_BYTES ? size : size + size / 4];
    }
    data.getBytes(firstByte, bytes, size - KEY_BYTES);
    rowsUntilReview -= count;
    if (rowsUntilReview < 0) {
      review();
    }
  }

  /** Starts the cache once a chunk is read in earnest, and stops it if the values hardly repeat. */
  private void review() {
    if (keys.length == 0) {
      keys = new long[2 << CACHE_BITS];
      cached = new Object[1 << CACHE_BITS];
    }
    boolean pays = misses < ROWS_PER_TRIAL / 2;
    cachedBelow = pays ? KEY_BYTES : 0;
    rowsUntilReview = pays ? ROWS_PER_TRIAL : Long.MAX_VALUE;
    misses = 0;
  }

  private static <T> T make(
      byte[] bytes, int offset, int length, @Nullable Function<String, T> convert) {
    String text = new String(bytes, offset, length, UTF_8);
    // That constructor replaces what is malformed, so a replacement character needs a second look.
    if (text.indexOf('\ufffd') >= 0) {
      checkStrictly(ByteBuffer.wrap(bytes, offset, length));
    }
    return convert == null ? Casts.unchecked(text) : convert.apply(text);
  }

  private static void checkStrictly(ByteBuffer bytes) {
    try {
      UTF_8.newDecoder().decode(bytes);
    } catch (CharacterCodingException e) {
      throw new MappingException(
          "the stored bytes are not UTF-8", "Read the column into a byte[].", e);
    }
  }
}
