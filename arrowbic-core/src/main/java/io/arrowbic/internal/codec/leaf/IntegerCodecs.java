package io.arrowbic.internal.codec.leaf;

import static java.util.Objects.requireNonNull;

import io.arrowbic.codec.BufferReader;
import io.arrowbic.codec.Buffers;
import io.arrowbic.codec.Chunk;
import io.arrowbic.codec.Codec;
import io.arrowbic.codec.Decoder;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.column.field.Shape;
import io.arrowbic.internal.column.field.TypeNames;
import io.arrowbic.internal.util.Printable;
import java.math.BigInteger;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Codecs between an integer column of any width and any of Java's integer types. */
public final class IntegerCodecs {
  private IntegerCodecs() {}

  /** The Arrow type that holds exactly the values of a box, or null if it is not an integer's. */
  public static ArrowType.@Nullable Int typeOf(Class<?> box) {
    int bits =
        box == Long.class
            ? 64
            : box == Integer.class
                ? 32
                : box == Short.class || box == Character.class ? 16 : box == Byte.class ? 8 : 0;
    return bits == 0 ? null : new ArrowType.Int(bits, box != Character.class);
  }

  public static Codec<Object> codec(Field field, Class<?> box) {
    ArrowType.Int stored = (ArrowType.Int) field.getType();
    return Codec.of(
        field,
        buffers -> new IntegerEncoder(buffers, stored, box),
        chunk -> new IntegerDecoder(chunk, stored, box));
  }

  /** The codec of uint64, whose values no primitive holds. */
  public static Codec<BigInteger> unsigned64(Field field) {
    return Codec.of(
        field,
        buffers ->
            new WordEncoder<>(buffers, Long.BYTES) {
              @Override
              public void add(BigInteger value) {
                if (value.signum() < 0 || value.bitLength() > Long.SIZE) {
                  throw outsideColumn(value, field.getType());
                }
                put(value.longValue());
              }
            },
        chunk -> {
          BufferReader data = BufferReader.of(chunk);
          return row -> new BigInteger(Long.toUnsignedString(data.getLong(8L * row)));
        });
  }

  /** The codec of a date, a time, a timestamp or a duration, by its count. */
  public static <T> Codec<T> counts(
      Field field, ToLongFunction<? super T> toStored, LongFunction<? extends T> fromStored) {
    int size = Shape.width(field);
    return Codec.of(
        field,
        buffers ->
            new WordEncoder<>(buffers, size) {
              @Override
              public void add(T value) {
                long count = toStored.applyAsLong(value);
                if (size < Long.BYTES && count != (int) count) {
                  throw outsideColumn(value, field.getType());
                }
                put(count);
              }
            },
        chunk -> {
          BufferReader data = BufferReader.of(chunk);
          return row -> fromStored.apply(data.getInteger(row, size));
        });
  }

  private static MappingException outsideColumn(Object value, ArrowType type) {
    return new MappingException(
        Printable.value(value) + " does not fit in " + TypeNames.of(type),
        "Use a column whose type holds it.");
  }

  private static long min(ArrowType.Int type) {
    return type.getIsSigned() ? Long.MIN_VALUE >> (64 - type.getBitWidth()) : 0;
  }

  private static long max(ArrowType.Int type) {
    int unused = 64 - type.getBitWidth();
    return type.getIsSigned() || unused == 0 ? Long.MAX_VALUE >> unused : -1L >>> unused;
  }

  private static final class IntegerEncoder extends WordEncoder<Object> {
    private final ArrowType.Int stored;
    private final Class<?> box;
    private final long min;
    private final long max;
    private final boolean narrows;

    IntegerEncoder(Buffers buffers, ArrowType.Int stored, Class<?> box) {
      super(buffers, stored.getBitWidth() / 8);
      this.stored = stored;
      this.box = box;
      this.min = min(stored);
      this.max = max(stored);
      this.narrows = !stored.equals(typeOf(box));
    }

    @Override
    public void add(Object value) {
      if (box == Long.class) {
        addLong((Long) value);
      } else if (box == Integer.class) {
        addLong((Integer) value);
      } else if (box == Short.class) {
        addLong((Short) value);
      } else if (box == Byte.class) {
        addLong((Byte) value);
      } else {
        addLong((Character) value);
      }
    }

    @Override
    public void addInt(int value) {
      addLong(value);
    }

    @Override
    public void addLong(long value) {
      if (narrows && (value < min || value > max)) {
        throw outsideColumn(value, stored);
      }
      put(value);
    }
  }

  private static final class IntegerDecoder implements Decoder<Object> {
    private final BufferReader data;
    private final int width;
    private final boolean signed;
    private final boolean isExact;
    private final long mask;
    private final Class<?> box;
    private final long min;
    private final long max;

    IntegerDecoder(Chunk chunk, ArrowType.Int stored, Class<?> box) {
      this.data = BufferReader.of(chunk);
      this.width = stored.getBitWidth() / 8;
      ArrowType.Int target = requireNonNull(typeOf(box));
      this.signed = stored.getIsSigned();
      this.isExact = signed && stored.equals(target);
      this.mask = signed ? -1L : -1L >>> (64 - stored.getBitWidth());
      this.box = box;
      // A uint64 past the range of long reads as negative, and so falls below the minimum.
      this.min = Math.max(min(target), min(stored));
      this.max = max(target);
    }

    @Override
    public Object get(int row) {
      long value = getLong(row);
      if (box == Long.class) {
        return value;
      } else if (box == Integer.class) {
        return (int) value;
      } else if (box == Short.class) {
        return (short) value;
      } else if (box == Byte.class) {
        return (byte) value;
      }
      return (char) value;
    }

    @Override
    public int getInt(int row) {
      return (int) getLong(row);
    }

    @Override
    public long getLong(int row) {
      long value = data.getInteger(row, width);
      return isExact ? value : checked(value & mask);
    }

    private long checked(long value) {
      if (value < min || value > max) {
        throw ExactNumbers.doesNotFit(
            signed ? Long.toString(value) : Long.toUnsignedString(value), box);
      }
      return value;
    }
  }
}
