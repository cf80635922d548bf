package io.arrowbic.internal.types;

import io.arrowbic.codec.Codec;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.codec.leaf.TextCodecs;
import io.arrowbic.internal.codec.leaf.Ticks;
import io.arrowbic.registry.BindContext;
import io.arrowbic.registry.Codecs;
import io.arrowbic.value.ItemType;
import java.time.LocalTime;
import java.util.List;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** {@code LocalTime}. */
@SuppressWarnings("JavaLocalTimeGetNano") // The seconds come from toSecondOfDay.
final class TimeType extends PlainType {
  private static final int SECONDS_PER_DAY = 86_400;

  private final TypeSettings settings;

  TimeType(TypeSettings settings) {
    super("time", LocalTime.class);
    this.settings = settings;
  }

  @Override
  public Codec<?> bind(ItemType type, BindContext context) {
    TimeUnit unit = settings.unit(type);
    Field field =
        context.field(
            new ArrowType.Time(
                unit, unit == TimeUnit.SECOND || unit == TimeUnit.MILLISECOND ? 32 : 64),
            List.of());
    if (TextCodecs.isText(field)) {
      return TextType.codec(field, LocalTime.class);
    }
    if (!(field.getType() instanceof ArrowType.Time stored)) {
      throw context.mismatch();
    }
    Ticks ticks = settings.ticks(type, stored.getUnit());
    return Codecs.<LocalTime>counts(field, time -> count(time, ticks), count -> time(count, ticks));
  }

  private static long count(LocalTime value, Ticks ticks) {
    long count = ticks.of(value.toSecondOfDay(), value.getNano(), value);
    if (ticks.seconds(count) == SECONDS_PER_DAY) {
      throw new MappingException(
          value + " rounds up to the next day", "Declare @Column(rounding = FLOOR).");
    }
    return count;
  }

  private static LocalTime time(long count, Ticks ticks) {
    long seconds = ticks.seconds(count);
    if (seconds < 0 || seconds >= SECONDS_PER_DAY) {
      throw new MappingException(
          "the stored time, " + seconds + " s after midnight, is outside a day",
          "A LocalTime ends before 24:00: write such a time as 00:00 or as a duration.");
    }
    return LocalTime.ofSecondOfDay(seconds).withNano(ticks.nanos(count, seconds));
  }
}
