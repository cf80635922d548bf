package io.arrowbic.internal.codec.leaf;

import io.arrowbic.error.MappingException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.jspecify.annotations.Nullable;

/** Counts time in one of Arrow's units, and refuses what that would cut or overflow. */
public final class Ticks {
  private static final long NANOS_PER_SECOND = 1_000_000_000;

  private final TimeUnit unit;
  private final long perSecond;
  private final int nanosEach;
  private final @Nullable RoundingMode rounding;

  public Ticks(TimeUnit unit, @Nullable RoundingMode rounding) {
    this.unit = unit;
    this.nanosEach = (int) chronoUnit(unit).getDuration().toNanos();
    this.perSecond = NANOS_PER_SECOND / nanosEach;
    this.rounding = rounding;
  }

  public static ChronoUnit chronoUnit(TimeUnit unit) {
    return switch (unit) {
      case SECOND -> ChronoUnit.SECONDS;
      case MILLISECOND -> ChronoUnit.MILLIS;
      case MICROSECOND -> ChronoUnit.MICROS;
      case NANOSECOND -> ChronoUnit.NANOS;
    };
  }

  public static TimeUnit arrowUnit(ChronoUnit unit) {
    return switch (unit) {
      case SECONDS -> TimeUnit.SECOND;
      case MILLIS -> TimeUnit.MILLISECOND;
      case MICROS -> TimeUnit.MICROSECOND;
      case NANOS -> TimeUnit.NANOSECOND;
      default ->
          throw new MappingException(
              "Arrow has no time unit of " + unit.name(),
              "Declare NANOS, MICROS, MILLIS or SECONDS.");
    };
  }

  /** The unit of a timestamp, a time or a duration; null for any other type. */
  public static @Nullable TimeUnit unitOf(ArrowType type) {
    if (type instanceof ArrowType.Timestamp timestamp) {
      return timestamp.getUnit();
    } else if (type instanceof ArrowType.Time time) {
      return time.getUnit();
    }
    return type instanceof ArrowType.Duration duration ? duration.getUnit() : null;
  }

  public static boolean hasZone(ArrowType.Timestamp type) {
    return type.getTimezone() != null && !type.getTimezone().isEmpty();
  }

  public boolean rounds() {
    return rounding != null && rounding != RoundingMode.UNNECESSARY;
  }

  /** The ticks in a time whose nanoseconds are not negative. The value is for the message. */
  public long of(long seconds, int nanos, Object value) {
    long fraction = nanosEach == 1 ? nanos : fraction(seconds, nanos, value);
    try {
      // The earliest times fit only if the whole seconds are counted towards zero.
      return seconds < 0
          ? Math.addExact(Math.multiplyExact(seconds + 1, perSecond), fraction - perSecond)
          : Math.addExact(Math.multiplyExact(seconds, perSecond), fraction);
    } catch (ArithmeticException e) {
      throw outOfRange(seconds, value);
    }
  }

  public Instant instant(long ticks) {
    // Instant divides whatever nanoseconds it is given, so they need not be divided first.
    long seconds = nanosEach == 1 ? 0 : seconds(ticks);
    try {
      return Instant.ofEpochSecond(seconds, (ticks - seconds * perSecond) * nanosEach);
    } catch (DateTimeException e) {
      throw pastJavaTime(seconds, e);
    }
  }

  /** Only a count of whole seconds reaches that far. */
  public static MappingException pastJavaTime(long seconds, DateTimeException cause) {
    return new MappingException(
        "the stored time, "
            + seconds
            + " s from 1970, is past the range of java.time (a billion years)",
        "Read into a class without that column, or with no class and a ReadOptions.withFilter that leaves such rows out.",
        cause);
  }

  public long seconds(long ticks) {
    // Dividing by a constant is several times faster than dividing by a field.
    return switch (nanosEach) {
      case 1 -> Math.floorDiv(ticks, NANOS_PER_SECOND);
      case 1_000 -> Math.floorDiv(ticks, 1_000_000L);
      default -> Math.floorDiv(ticks, perSecond);
    };
  }

  /** The nanoseconds that remain after {@link #seconds}. */
  public int nanos(long ticks, long seconds) {
    return (int) (ticks - seconds * perSecond) * nanosEach;
  }

  private long fraction(long seconds, int nanos, Object value) {
    int whole = nanos / nanosEach;
    if (whole * nanosEach == nanos || rounding == RoundingMode.FLOOR) {
      return whole;
    }
    if (!rounds()) {
      throw new MappingException(
          value + " is finer than the column's " + unitName() + "s",
          "Declare a finer unit, or a rounding: @Column(rounding = FLOOR) on the field, or"
              + " timeUnit("
              + chronoUnit(unit).name()
              + ", FLOOR) on the builder.");
    }
    // Of the seconds, only the sign and the parity bear on any rounding.
    long stand = seconds < 0 ? -2 + (seconds & 1) : seconds & 1;
    return BigDecimal.valueOf(stand * NANOS_PER_SECOND + nanos)
            .divide(BigDecimal.valueOf(nanosEach), rounding)
            .longValue()
        - stand * perSecond;
  }

  /** The remedy has to hold for the column's other values too, which may have every digit. */
  private MappingException outOfRange(long seconds, Object value) {
    String span = value instanceof Duration ? " (292 years)" : " (1677 to 2262)";
    String asText =
        "map(\"text.%s\", %s.class, String.class, %2$s::toString, %2$s::parse) on the builder."
            .formatted(
                value.getClass().getSimpleName().toLowerCase(Locale.ROOT),
                value.getClass().getSimpleName());
    return new MappingException(
        value + " is outside the " + unitName() + " range" + (nanosEach == 1 ? span : ""),
        nanosEach == 1 && Math.abs(seconds / 1_000_000) < Long.MAX_VALUE / 1_000_000 / 1_000_000
            ? "Declare @Column(unit = MICROS, rounding = FLOOR) on the field. To keep every digit, store it as text with "
                + asText
            : "Store it as text, with " + asText);
  }

  private String unitName() {
    return unit.name().toLowerCase(Locale.ROOT);
  }
}
