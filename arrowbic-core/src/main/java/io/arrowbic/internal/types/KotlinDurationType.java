package io.arrowbic.internal.types;

import io.arrowbic.codec.Codec;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.reflect.KotlinClasses;
import io.arrowbic.internal.reflect.Reflection;
import io.arrowbic.registry.BindContext;
import io.arrowbic.value.ItemType;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.time.Duration;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import kotlin.time.DurationKt;
import kotlin.time.DurationUnit;

/** Kotlin's {@code Duration}, as Java's. */
final class KotlinDurationType extends PlainType {
  KotlinDurationType() {
    super("kotlin_duration");
  }

  @Override
  public boolean supports(ItemType type) {
    return type.raw().getName().equals("kotlin.time.Duration");
  }

  @Override
  public Codec<?> bind(ItemType type, BindContext context) {
    Durations durations = new Durations(type.raw());
    return context.storage(Duration.class).map(durations::toJava, durations::fromJava);
  }

  /** Kotlin counts nanoseconds for 146 years, and milliseconds beyond. */
  private static final class Durations {
    private static final long MAX_SECONDS_IN_NANOS = Long.MAX_VALUE / 1_000_000_000 - 1;
    private static final long MAX_SECONDS_IN_MILLIS = Long.MAX_VALUE / 1000 - 1;

    private final UnaryOperator<Object> nanos;
    private final UnaryOperator<Object> millis;
    private final LongFunction<Object> box;

    Durations(Class<?> type) {
      MethodHandle unbox = KotlinClasses.mangled(type, "unbox");
      nanos =
          Reflection.function(
              MethodHandles.filterReturnValue(
                  unbox, KotlinClasses.mangled(type, "getInWholeNanoseconds")));
      millis =
          Reflection.function(
              MethodHandles.filterReturnValue(
                  unbox, KotlinClasses.mangled(type, "getInWholeMilliseconds")));
      box = KotlinClasses.withBits(type);
    }

    Duration toJava(Object value) {
      long count = (Long) nanos.apply(value);
      if (count != Long.MAX_VALUE && count != Long.MIN_VALUE) {
        return Duration.ofNanos(count);
      }
      count = (Long) millis.apply(value);
      if (count == Long.MAX_VALUE || count == Long.MIN_VALUE) {
        throw new MappingException(
            "the duration is infinite, which no column of durations holds",
            "Use null in its place, or store it through map(...).");
      }
      return Duration.ofMillis(count);
    }

    @SuppressWarnings("JavaDurationGetSecondsToToSeconds")
    Object fromJava(Duration duration) {
      long seconds = Math.abs(duration.getSeconds() + 1);
      if (seconds < MAX_SECONDS_IN_MILLIS) {
        Object value =
            box.apply(
                seconds < MAX_SECONDS_IN_NANOS
                    ? DurationKt.toDuration(duration.toNanos(), DurationUnit.NANOSECONDS)
                    : DurationKt.toDuration(duration.toMillis(), DurationUnit.MILLISECONDS));
        if (toJava(value).equals(duration)) {
          return value;
        }
      }
      throw new MappingException(
          duration + " does not fit in Kotlin's Duration", "Read it into a java.time.Duration.");
    }
  }
}
