package io.arrowbic.internal.column.layout;

import io.arrowbic.codec.BufferReader;
import io.arrowbic.codec.BufferWriter;
import io.arrowbic.codec.Buffers;
import io.arrowbic.codec.Chunk;
import io.arrowbic.internal.column.chunk.Memory;
import io.arrowbic.internal.column.field.BufferSizes;
import io.arrowbic.internal.column.field.Shape;
import java.util.List;
import java.util.function.LongPredicate;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Which type holds the values of two others, with no rounding, and numbers in such a type. */
public final class Widening {
  private static final int DECIMAL128_DIGITS = 38;
  private static final int DECIMAL256_DIGITS = 76;

  private static final ArrowType FLOAT64 =
      new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
  private static final long EXACT_IN_FLOAT64 = 1L << 53;

  private static final int BLOCK_ROWS = 1024;

  private Widening() {}

  /** That type, or null if there is none of the same kind. */
  public static @Nullable ArrowType common(ArrowType a, ArrowType b) {
    if (a.equals(b)) {
      return a;
    } else if (a instanceof ArrowType.Int x && b instanceof ArrowType.Int y) {
      boolean signed = x.getIsSigned() || y.getIsSigned();
      int bits = Math.max(bits(x, signed), bits(y, signed));
      return bits > Long.SIZE ? null : new ArrowType.Int(bits, signed);
    } else if (a instanceof ArrowType.FloatingPoint x && b instanceof ArrowType.FloatingPoint y) {
      return x.getPrecision().compareTo(y.getPrecision()) > 0 ? a : b;
    } else if (a instanceof ArrowType.Decimal x && b instanceof ArrowType.Decimal y) {
      int scale = Math.max(x.getScale(), y.getScale());
      int digits =
          scale + Math.max(x.getPrecision() - x.getScale(), y.getPrecision() - y.getScale());
      return digits > DECIMAL256_DIGITS
          ? null
          : new ArrowType.Decimal(digits, scale, digits > DECIMAL128_DIGITS ? 256 : 128);
    } else if (a instanceof ArrowType.Timestamp x && b instanceof ArrowType.Timestamp y) {
      boolean sameKind = (x.getTimezone() == null) == (y.getTimezone() == null);
      return !sameKind ? null : x.getUnit().compareTo(y.getUnit()) >= 0 ? a : b;
    } else if (a instanceof ArrowType.Time x && b instanceof ArrowType.Time y) {
      return x.getUnit().compareTo(y.getUnit()) > 0 ? a : b;
    } else if (a instanceof ArrowType.Duration x && b instanceof ArrowType.Duration y) {
      return x.getUnit().compareTo(y.getUnit()) > 0 ? a : b;
    }
    return null;
  }

  /**
   * A test of an integer or a time, as it is stored. If both ends of a range pass, the other type
   * holds all of the range exactly.
   */
  public static LongPredicate surelyFits(ArrowType from, ArrowType to) {
    if (from instanceof ArrowType.Int whole && to.equals(FLOAT64)) {
      long least = whole.getIsSigned() ? -EXACT_IN_FLOAT64 : 0;
      return value -> value >= least && value <= EXACT_IN_FLOAT64;
    } else if (from instanceof ArrowType.Int && to instanceof ArrowType.Int whole) {
      return value -> value >= 0 && whole.getBitWidth() == Long.SIZE;
    }
    int finer =
        from instanceof ArrowType.Timestamp a && to instanceof ArrowType.Timestamp b
            ? b.getUnit().compareTo(a.getUnit())
            : from instanceof ArrowType.Duration a && to instanceof ArrowType.Duration b
                ? b.getUnit().compareTo(a.getUnit())
                : -1;
    long most = Long.MAX_VALUE / (long) Math.pow(1000, Math.max(finer, 0));
    return value -> finer >= 0 && value >= -most && value <= most;
  }

  /**
   * Integers or floats in a wider type of their kind, or integers that {@link #surelyFits} as
   * doubles. The caller closes the result, which is null for anything else.
   */
  public static @Nullable Chunk numbers(Field from, Field to, Chunk chunk, Memory memory) {
    ArrowType type = from.getType();
    int width = Shape.width(from);
    boolean floating = type instanceof ArrowType.FloatingPoint && width == Float.BYTES;
    boolean toDoubles = type instanceof ArrowType.Int && to.getType().equals(FLOAT64);
    if (!(floating || type instanceof ArrowType.Int)
        || Shape.of(from) != Shape.FIXED
        || Shape.of(to) != Shape.FIXED
        || !(toDoubles
            || (Shape.width(to) > width && to.getType().equals(common(type, to.getType()))))
        || (chunk.nullCount() > 0 && !to.isNullable())) {
      return null;
    }
    long mask =
        type instanceof ArrowType.Int integer && !integer.getIsSigned() && width < Long.BYTES
            ? (1L << (8 * width)) - 1
            : -1;
    LongPredicate exact = surelyFits(type, to.getType());
    try (Buffers buffers = memory.newBuffers()) {
      BufferReader in = BufferReader.of(chunk);
      BufferWriter out = buffers.newWriter();
      out.expect(BufferSizes.of(to, 0, chunk.length()));
      long[] block = new long[Math.min(chunk.length(), BLOCK_ROWS)];
      for (int done = 0, count; done < chunk.length(); done += count) {
        count = Math.min(block.length, chunk.length() - done);
        in.getIntegers(done, block, count, width);
        for (int i = 0; (floating || mask != -1) && i < count; i++) {
          block[i] =
              floating
                  ? Double.doubleToRawLongBits(Float.intBitsToFloat((int) block[i]))
                  : block[i] & mask;
        }
        for (int i = 0; toDoubles && i < count; i++) {
          if (!exact.test(block[i])) {
            return null;
          }
          block[i] = Double.doubleToRawLongBits((double) block[i]);
        }
        out.putIntegers(block, count, Shape.width(to));
      }
      Chunk values = buffers.finish(chunk.length(), null, List.of(out), List.of());
      ArrowBuf validity = chunk.validity();
      if (validity != null) {
        validity.getReferenceManager().retain();
      }
      return values.withValidity(chunk.nullCount(), validity);
    }
  }

  private static int bits(ArrowType.Int type, boolean asSigned) {
    return asSigned && !type.getIsSigned() ? 2 * type.getBitWidth() : type.getBitWidth();
  }
}
