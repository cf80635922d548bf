package io.arrowbic.internal.types;

import io.arrowbic.codec.BufferReader;
import io.arrowbic.codec.Codec;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.codec.leaf.EpochDays;
import io.arrowbic.internal.codec.leaf.Ticks;
import io.arrowbic.internal.codec.leaf.WordEncoder;
import io.arrowbic.registry.BindContext;
import io.arrowbic.value.ItemType;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** {@code LocalDate}. */
final class DateType extends PlainType {
  private static final long MILLIS_PER_DAY = 86_400_000;

  DateType() {
    super("date", LocalDate.class);
  }

  @Override
  public Codec<?> bind(ItemType type, BindContext context) {
    Field field = context.field(new ArrowType.Date(DateUnit.DAY), List.of());
    if (field.getType() instanceof ArrowType.Timestamp timestamp && !Ticks.hasZone(timestamp)) {
      return context.storage(LocalDateTime.class).map(LocalDate::atStartOfDay, DateType::dateOf);
    }
    if (!(field.getType() instanceof ArrowType.Date stored)) {
      throw context.mismatch();
    }
    boolean days = stored.getUnit() == DateUnit.DAY;
    return Codec.<LocalDate>of(
        field,
        buffers ->
            new WordEncoder<>(buffers, days ? Integer.BYTES : Long.BYTES) {
              @Override
              public void add(LocalDate value) {
                long day = EpochDays.of(value);
                if (day != (int) day) {
                  throw new MappingException(
                      value
                          + " is outside the range of a date column (5.8 million years around 1970)",
                      "Use null or a nearer date in place of LocalDate.MIN and MAX, or store it as text through map(...).");
                }
                put(days ? day : day * MILLIS_PER_DAY);
              }
            },
        chunk -> {
          BufferReader data = BufferReader.of(chunk);
          // The format allows only whole days in a date64, so any remainder carries no meaning.
          return row ->
              LocalDate.ofEpochDay(
                  days
                      ? data.getInt(4L * row)
                      : Math.floorDiv(data.getLong(8L * row), MILLIS_PER_DAY));
        });
  }

  static LocalDate dateOf(LocalDateTime time) {
    if (!time.toLocalTime().equals(LocalTime.MIDNIGHT)) {
      throw new MappingException(
          time + " has a time of day, which a date would lose", "Use a LocalDateTime.");
    }
    return time.toLocalDate();
  }
}
