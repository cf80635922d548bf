package io.arrowbic.internal.series;

import io.arrowbic.internal.reflect.EnumNames;
import io.arrowbic.value.IntEnum;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A Java value that is not null, boxed in the {@link Form} of its type. */
record Literal(Type type, Object value) {

  /** The literal for a value, or null if its class is not one that a series knows. */
  static @Nullable Literal of(Object value) {
    if (value instanceof Boolean truth) {
      return new Literal(Type.BOOLEAN, truth ? 1L : 0L);
    } else if (value instanceof Number number) {
      return number(number);
    } else if (value instanceof CharSequence || value instanceof Character) {
      return text(value.toString());
    } else if (value instanceof IntEnum constant) {
      return number(constant.value());
    } else if (value instanceof Enum<?> constant) {
      return text(EnumNames.of(constant));
    } else if (value instanceof byte[] bytes) {
      return new Literal(Type.of(Kind.BINARY, Form.BYTES), bytes);
    } else if (value instanceof UUID id) {
      ByteBuffer bytes = ByteBuffer.allocate(16);
      bytes.putLong(id.getMostSignificantBits()).putLong(id.getLeastSignificantBits());
      return new Literal(Type.of(Kind.UUID, Form.BYTES), bytes.array());
    }
    return time(value);
  }

  private static @Nullable Literal text(String text) {
    // UTF-8 would turn an unpaired surrogate into a question mark, and match real ones.
    return StandardCharsets.UTF_8.newEncoder().canEncode(text)
        ? new Literal(Type.of(Kind.TEXT, Form.BYTES), text.getBytes(StandardCharsets.UTF_8))
        : null;
  }

  private static @Nullable Literal number(Number number) {
    if (number instanceof Long
        || number instanceof Integer
        || number instanceof Short
        || number instanceof Byte) {
      return new Literal(Type.number(Kind.INTEGER, number instanceof Long), number.longValue());
    } else if (number instanceof Double || number instanceof Float) {
      return new Literal(Type.number(Kind.FLOAT, number instanceof Double), number.doubleValue());
    } else if (number instanceof BigInteger big) {
      return new Literal(Type.of(Kind.INTEGER, Form.BIG), new BigDecimal(big));
    }
    return number instanceof BigDecimal
        ? new Literal(Type.of(Kind.DECIMAL, Form.BIG), number)
        : null;
  }

  private static @Nullable Literal time(Object value) {
    if (value instanceof Instant instant) {
      return seconds(Kind.INSTANT, sinceEpoch(instant));
    } else if (value instanceof OffsetDateTime time) {
      return time(time.toInstant());
    } else if (value instanceof ZonedDateTime time) {
      return time(time.toInstant());
    } else if (value instanceof LocalDateTime time) {
      return seconds(Kind.DATE_TIME, sinceEpoch(time.toInstant(ZoneOffset.UTC)));
    } else if (value instanceof LocalTime time) {
      return seconds(Kind.TIME, Duration.ofNanos(time.toNanoOfDay()));
    } else if (value instanceof Duration duration) {
      return seconds(Kind.DURATION, duration);
    }
    return value instanceof LocalDate date
        ? new Literal(Type.of(Kind.DATE, Form.LONG), date.toEpochDay())
        : null;
  }

  private static Duration sinceEpoch(Instant instant) {
    return Duration.ofSeconds(instant.getEpochSecond(), instant.getNano());
  }

  private static Literal seconds(Kind kind, Duration amount) {
    long seconds = amount.getSeconds();
    int nanos = amount.getNano();
    int scale = nanos == 0 ? 0 : nanos % 1_000_000 == 0 ? 3 : nanos % 1_000 == 0 ? 6 : 9;
    return new Literal(
        new Type(kind, Form.BIG, scale, true, null),
        BigDecimal.valueOf(seconds).add(BigDecimal.valueOf(nanos, 9)));
  }

  boolean isFinite() {
    return !(value instanceof Double number) || Double.isFinite(number);
  }

  /** Beside a decimal, {@code 0.1} means one tenth and not the double nearest to it. */
  Literal beside(Type other) {
    if (other.kind() != Kind.DECIMAL || !(value instanceof Double number) || !isFinite()) {
      return this;
    }
    BigDecimal written =
        number == Math.rint(number)
            ? new BigDecimal(number)
            : new BigDecimal(type.wide() ? number.toString() : Float.toString(number.floatValue()));
    return new Literal(Type.of(Kind.DECIMAL, Form.BIG), written);
  }

  Node node() {
    return new Node(
        type,
        batch -> {
          Values out = new Values(type, new byte[batch.count()]);
          for (int i = 0; i < out.count(); i++) {
            out.set(i, value);
          }
          return out;
        });
  }
}
