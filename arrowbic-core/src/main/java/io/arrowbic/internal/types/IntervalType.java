package io.arrowbic.internal.types;

import io.arrowbic.codec.BufferReader;
import io.arrowbic.codec.BufferWriter;
import io.arrowbic.codec.Codec;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.codec.leaf.FixedEncoder;
import io.arrowbic.internal.column.field.Shape;
import io.arrowbic.registry.BindContext;
import io.arrowbic.value.ItemType;
import java.time.Duration;
import java.time.Period;
import java.util.List;
import org.apache.arrow.vector.PeriodDuration;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/**
 * Arrow's intervals, as its {@code PeriodDuration} or, where they hold no time, a {@code Period}.
 */
final class IntervalType extends PlainType {
  IntervalType() {
    super("interval", PeriodDuration.class, Period.class);
  }

  @Override
  public Codec<?> bind(ItemType type, BindContext context) {
    Field field = context.field(new ArrowType.Interval(IntervalUnit.MONTH_DAY_NANO), List.of());
    if (!(field.getType() instanceof ArrowType.Interval stored)) {
      throw context.mismatch();
    }
    Codec<PeriodDuration> codec =
        Codec.of(
            field,
            buffers ->
                new FixedEncoder<>(buffers, Shape.width(field)) {
                  @Override
                  public void add(PeriodDuration value) {
                    write(value, stored.getUnit(), data);
                  }
                },
            chunk -> {
              BufferReader data = BufferReader.of(chunk);
              return row -> read(data, stored.getUnit(), row);
            });
    return type.raw() == Period.class
        ? codec.map(period -> new PeriodDuration(period, Duration.ZERO), IntervalType::period)
        : codec;
  }

  private static PeriodDuration read(BufferReader data, IntervalUnit unit, long row) {
    return switch (unit) {
      case YEAR_MONTH -> new PeriodDuration(Period.ofMonths(data.getInt(4 * row)), Duration.ZERO);
      case DAY_TIME ->
          new PeriodDuration(
              Period.ofDays(data.getInt(8 * row)), Duration.ofMillis(data.getInt(8 * row + 4)));
      case MONTH_DAY_NANO ->
          new PeriodDuration(
              Period.of(0, data.getInt(16 * row), data.getInt(16 * row + 4)),
              Duration.ofNanos(data.getLong(16 * row + 8)));
    };
  }

  @SuppressWarnings("JavaPeriodGetDays") // The months and years are looked at too.
  private static void write(PeriodDuration value, IntervalUnit unit, BufferWriter data) {
    Period period = value.getPeriod();
    long nanos = value.getDuration().toNanos();
    boolean fits =
        period.getYears() == 0
            && switch (unit) {
              case YEAR_MONTH -> period.getDays() == 0 && nanos == 0;
              case DAY_TIME ->
                  period.getMonths() == 0 && nanos == (int) (nanos / 1_000_000) * 1_000_000L;
              case MONTH_DAY_NANO -> true;
            };
    if (!fits) {
      throw new MappingException(
          value + " would not come back equal from an interval of " + unit,
          "Give years as months, and only the parts that the unit holds.");
    }
    if (unit != IntervalUnit.DAY_TIME) {
      data.putInt(period.getMonths());
    }
    if (unit != IntervalUnit.YEAR_MONTH) {
      data.putInt(period.getDays());
      data.putInteger(
          unit == IntervalUnit.DAY_TIME ? nanos / 1_000_000 : nanos,
          unit == IntervalUnit.DAY_TIME ? 4 : 8);
    }
  }

  private static Period period(PeriodDuration interval) {
    if (!interval.getDuration().isZero()) {
      throw new MappingException(
          "the interval holds " + interval.getDuration() + ", which a Period would lose",
          "Read it into Arrow's PeriodDuration.");
    }
    return interval.getPeriod();
  }
}
