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
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.function.Function;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * Reads UTF-8 in any layout, and converts each string to an immutable value. Short values that
 * repeat are made once.
 */
public final class TextDecoder<T> implements Decoder<T> {
  private static final int WINDOW_BYTES = 8 << 10;
  private static final int CACHE_BITS = 12;
  private static final int READS_BEFORE_CACHING = 64;
  private static final int READS_PER_TRIAL = 4096;

  private final BufferReader offsets;
  private final int offsetWidth;
  private final BufferReader data;
  private final long dataSize;
  private final Function<String, T> convert;

  // A String can be made only from the heap, so the bytes are copied there some at a time.
  private byte[] window = {};
  private long windowStart;
  private long windowEnd;

  // A value of up to 15 bytes is its own key: two words, with the length in the last byte.
  private long[] keys = {};
  private @Nullable Object[] values = {};
  private boolean caching;
  private int readsUntilReview = READS_BEFORE_CACHING;
  private int misses;

  private TextDecoder(View view, Function<String, T> convert) {
    this.offsets = view.buffer(0);
    this.offsetWidth = view.width();
    this.data = view.buffer(1);
    this.dataSize = data.size();
    this.convert = convert;
  }

  public static <T> Decoder<T> of(Field field, Chunk chunk, Function<String, T> convert) {
    View view = new View(field, chunk);
    return view.shape() == Shape.BYTES
        ? new TextDecoder<>(view, convert)
        : row -> {
          byte[] bytes = view.bytes(row);
          return convert.apply(text(bytes, 0, bytes.length));
        };
  }

  @Override
  public T get(int row) {
    long start = offsets.getInteger(row, offsetWidth);
    int length = Math.toIntExact(offsets.getInteger(row + 1, offsetWidth) - start);
    if (--readsUntilReview == 0) {
      review();
    }
    if (!caching || length > 15 || start + 16 > dataSize) {
      return make(start, length);
    }
    long low = data.getLong(start) & mask(length);
    long high = (data.getLong(start + 8) & mask(length - 8)) | ((long) (length + 1) << 56);
    int slot = (int) (((low + 31 * high) * 0x9E3779B97F4A7C15L) >>> (64 - CACHE_BITS));
    if (keys[2 * slot] == low && keys[2 * slot + 1] == high) {
      return Casts.unchecked(requireNonNull(values[slot]));
    }
    misses++;
    T value = make(start, length);
    keys[2 * slot] = low;
    keys[2 * slot + 1] = high;
    values[slot] = value;
    return value;
  }

  /** Ones in the low {@code bytes} bytes, with no branch that would depend on the data. */
  private static long mask(int bytes) {
    int half = 4 * Math.max(0, Math.min(8, bytes));
    return ~((-1L << half) << half);
  }

  /** Starts the cache once a chunk is read in earnest, and stops it if the values hardly repeat. */
  private void review() {
    if (keys.length == 0) {
      keys = new long[2 << CACHE_BITS];
      values = new Object[1 << CACHE_BITS];
    }
    caching = misses < READS_PER_TRIAL / 2;
    readsUntilReview = caching ? READS_PER_TRIAL : Integer.MAX_VALUE;
    misses = 0;
  }

  private T make(long start, int length) {
    if (start < windowStart || start + length > windowEnd) {
      moveWindow(start, length);
    }
    return convert.apply(text(window, (int) (start - windowStart), length));
  }

  private void moveWindow(long start, int length) {
    // It widens only while reads go forward, so that a lone read copies no more than it needs.
    boolean onward = start >= windowStart && start <= windowEnd + WINDOW_BYTES;
    long wanted = onward ? Math.min(WINDOW_BYTES, 4 * (windowEnd - windowStart)) : 0;
    int size = (int) Math.max(length, Math.min(wanted, dataSize - start));
    if (size > window.length) {
      window = new byte[size];
    }
    data.getBytes(start, window, size);
    windowStart = start;
    windowEnd = start + size;
  }

  private static String text(byte[] bytes, int offset, int length) {
    String text = new String(bytes, offset, length, UTF_8);
    // That constructor replaces what is malformed, so a replacement character needs a second look.
    if (text.indexOf('\ufffd') >= 0) {
      try {
        UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes, offset, length));
      } catch (CharacterCodingException e) {
        throw new MappingException(
            "the stored bytes are not UTF-8", "Read the column into a byte[].", e);
      }
    }
    return text;
  }
}
