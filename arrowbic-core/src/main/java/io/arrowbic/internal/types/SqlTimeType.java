package io.arrowbic.internal.types;

import io.arrowbic.codec.Codec;
import io.arrowbic.error.MappingException;
import io.arrowbic.registry.BindContext;
import io.arrowbic.value.ItemType;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.TimeZone;

/** The times of {@code java.sql}, as those of {@code java.time} that they stand for. */
@SuppressWarnings({"JavaUtilDate", "JavaLocalTimeGetNano"})
final class SqlTimeType extends PlainType {
  private static final int NANOS_PER_MILLI = 1_000_000;
  private static final long MILLIS_PER_DAY = 86_400_000;
  private static final long UNKNOWN = Long.MIN_VALUE + 1;

  SqlTimeType() {
    super("sql_time", java.sql.Timestamp.class, java.sql.Date.class, java.sql.Time.class);
  }

  @Override
  public Codec<?> bind(ItemType type, BindContext context) {
    if (type.raw() == java.sql.Timestamp.class) {
      return context
          .storage(Instant.class)
          .map(java.sql.Timestamp::toInstant, java.sql.Timestamp::from);
    }
    if (type.raw() == java.sql.Time.class) {
      return context.storage(LocalTime.class).map(SqlTimeType::fromTime, SqlTimeType::toTime);
    }
    Codec<LocalDate> days = context.storage(LocalDate.class);
    return Codec.<java.sql.Date>of(
        days.field(),
        buffers -> inZone(days).encoder(buffers),
        chunk -> inZone(days).decoder(chunk));
  }

  /** The old calendar behind a date is slow, so it is asked only where arithmetic would differ. */
  private static Codec<java.sql.Date> inZone(Codec<LocalDate> days) {
    TimeZone zone = TimeZone.getDefault();
    return days.map(
        date -> {
          long day = Math.floorDiv(date.getTime() + zone.getOffset(date.getTime()), MILLIS_PER_DAY);
          return midnight(day, zone) == date.getTime() ? LocalDate.ofEpochDay(day) : fromDate(date);
        },
        day -> {
          long midnight = midnight(day.toEpochDay(), zone);
          return midnight == UNKNOWN ? toDate(day) : new java.sql.Date(midnight);
        });
  }

  /** Unknown near a change of the clocks, and far from today. */
  private static long midnight(long day, TimeZone zone) {
    long local = day * MILLIS_PER_DAY;
    int offset = zone.getOffset(local - MILLIS_PER_DAY);
    return day > -25_000 && day < 3_000_000 && offset == zone.getOffset(local + MILLIS_PER_DAY)
        ? local - offset
        : UNKNOWN;
  }

  private static LocalDate fromDate(java.sql.Date date) {
    LocalDate day = date.toLocalDate();
    if (!java.sql.Date.valueOf(day).equals(date)) {
      throw new MappingException(
          "the java.sql.Date "
              + date
              + " is not a midnight in this JVM's zone, and a date would lose the rest",
          "Make it with Date.valueOf, or declare the field as a Timestamp.");
    }
    return day;
  }

  private static java.sql.Date toDate(LocalDate day) {
    java.sql.Date date = java.sql.Date.valueOf(day);
    if (!date.toLocalDate().equals(day)) {
      throw new MappingException(
          "the calendar of java.sql.Date has no day " + day, "Read it into a LocalDate.");
    }
    return date;
  }

  private static LocalTime fromTime(java.sql.Time time) {
    LocalTime local =
        time.toLocalTime().withNano(Math.floorMod(time.getTime(), 1000) * NANOS_PER_MILLI);
    if (!toTime(local).equals(time)) {
      throw new MappingException(
          "the java.sql.Time "
              + time
              + " is not on 1 January 1970 in this JVM's zone, and would lose its day",
          "Make it with Time.valueOf, or declare the field as a Timestamp.");
    }
    return local;
  }

  private static java.sql.Time toTime(LocalTime time) {
    if (time.getNano() % NANOS_PER_MILLI != 0) {
      throw new MappingException(
          time + " is finer than a java.sql.Time's milliseconds", "Read it into a LocalTime.");
    }
    return new java.sql.Time(
        java.sql.Time.valueOf(time).getTime() + time.getNano() / NANOS_PER_MILLI);
  }
}
