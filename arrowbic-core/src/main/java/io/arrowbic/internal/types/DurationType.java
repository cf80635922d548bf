package io.arrowbic.internal.types;

import io.arrowbic.codec.Codec;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.codec.leaf.IntegerCodecs;
import io.arrowbic.internal.codec.leaf.Ticks;
import io.arrowbic.registry.BindContext;
import io.arrowbic.registry.Codecs;
import io.arrowbic.value.ItemType;
import java.time.Duration;
import java.time.Period;
import java.util.List;
import java.util.Objects;
import org.apache.arrow.vector.PeriodDuration;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** {@code Duration}. */
final class DurationType extends PlainType {
  private final TypeSettings settings;

  DurationType(TypeSettings settings) {
    super("duration", Duration.class);
    this.settings = settings;
  }

  @Override
  public Codec<?> bind(ItemType type, BindContext context) {
    Field field = context.field(new ArrowType.Duration(settings.unit(type)), List.of());
    if (field.getType() instanceof ArrowType.Interval) {
      return context
          .storage(PeriodDuration.class)
          .map(time -> new PeriodDuration(Period.ZERO, time), DurationType::exact);
    }
    // Parquet has no durations, so Spark sees bare counts and writes them back as such.
    boolean bare = settings.spark() && field.getType().equals(IntegerCodecs.typeOf(Long.class));
    if (!bare && !(field.getType() instanceof ArrowType.Duration)) {
      throw context.mismatch();
    }
    Ticks ticks =
        settings.ticks(
            type, Objects.requireNonNullElse(Ticks.unitOf(field.getType()), settings.unit(type)));
    return Codecs.<Duration>counts(
        field,
        value -> ticks.of(value.getSeconds(), value.getNano(), value),
        count -> {
          long seconds = ticks.seconds(count);
          return Duration.ofSeconds(seconds, ticks.nanos(count, seconds));
        });
  }

  private static Duration exact(PeriodDuration interval) {
    if (!interval.getPeriod().isZero()) {
      throw new MappingException(
          "the interval holds " + interval.getPeriod() + ", whose length depends on the calendar",
          "Read it into Arrow's PeriodDuration.");
    }
    return interval.getDuration();
  }
}
