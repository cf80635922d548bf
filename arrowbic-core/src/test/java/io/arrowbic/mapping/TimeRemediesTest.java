package io.arrowbic.mapping;

import static io.arrowbic.series.Series.col;
import static java.math.RoundingMode.FLOOR;
import static java.math.RoundingMode.HALF_UP;
import static java.time.ZoneOffset.UTC;
import static java.time.temporal.ChronoUnit.MICROS;
import static java.time.temporal.ChronoUnit.MILLIS;
import static java.time.temporal.ChronoUnit.NANOS;
import static java.time.temporal.ChronoUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.arrowbic.annotation.Column;
import io.arrowbic.io.ReadOptions;
import io.arrowbic.ipc.Ipc;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Date;
import java.util.List;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.PeriodDuration;
import org.apache.arrow.vector.TimeSecVector;
import org.apache.arrow.vector.TimeStampSecTZVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.Test;

@SuppressWarnings("JavaUtilDate")
class TimeRemediesTest extends RemedyTest {
  private static final Instant FINE = Instant.ofEpochSecond(1, 499_600_001);
  private static final LocalDate DAY = LocalDate.of(2024, 1, 31);

  record Exact(Instant value) {}

  record Local(LocalDateTime value) {}

  record Day(LocalDate value) {}

  record Clock(LocalTime value) {}

  record Span(Duration value) {}

  record Offset(OffsetDateTime value) {}

  record Zoned(ZonedDateTime value) {}

  record Old(Date value) {}

  record Stamp(Timestamp value) {}

  record SqlDay(java.sql.Date value) {}

  record SqlClock(Time value) {}

  record Interval(PeriodDuration value) {}

  @Test
  void aTimeThatIsFinerThanItsUnit() {
    record Coarse(@Column(unit = MILLIS) Instant value) {}
    record Finer(@Column(unit = NANOS) Instant value) {}
    record Rounded(@Column(unit = MILLIS, rounding = FLOOR) Instant value) {}
    Exact cut = new Exact(FINE.truncatedTo(MILLIS));
    assertRefused(new Coarse(FINE), "a finer unit", "rounding = FLOOR", "timeUnit(MILLIS, FLOOR)");
    assertKept(new Finer(FINE));
    assertReads(new Rounded(FINE), cut);
    with(builder().timeUnit(MILLIS, FLOOR), () -> assertReads(new Coarse(FINE), cut));
  }

  @Test
  void aTimeThatIsOutOfRange() {
    record Micros(@Column(unit = MICROS, rounding = FLOOR) Instant value) {}
    record ZonedMicros(@Column(unit = MICROS, rounding = FLOOR) ZonedDateTime value) {}
    record StampMicros(@Column(unit = MICROS, rounding = FLOOR) Timestamp value) {}
    Instant far = Instant.parse("9999-12-31T00:00:00Z");
    Zoned zoned = new Zoned(far.atZone(ZoneId.of("Europe/Oslo")));
    Stamp stamp = new Stamp(Timestamp.from(far));
    String asText =
        "map(\"text.instant\", Instant.class, String.class, Instant::toString, Instant::parse)";
    for (Object item : List.of(new Exact(far), zoned, stamp)) {
      assertRefused(item, "@Column(unit = MICROS, rounding = FLOOR)", asText);
    }
    assertRefused(new Micros(Instant.MAX), "Store it as text", asText);
    assertRefused(new Local(LocalDateTime.MAX), "Store it as text", "LocalDateTime::parse");
    assertRefused(
        new Span(Duration.ofSeconds(Long.MAX_VALUE)), "Store it as text", "Duration::parse");
    assertKept(new Micros(far), new ZonedMicros(zoned.value), new StampMicros(stamp.value));
    with(
        builder()
            .map("text.instant", Instant.class, String.class, Instant::toString, Instant::parse)
            .map(
                "text.localdatetime",
                LocalDateTime.class,
                String.class,
                LocalDateTime::toString,
                LocalDateTime::parse)
            .map(
                "text.duration", Duration.class, String.class, Duration::toString, Duration::parse),
        () ->
            assertKept(
                new Exact(far),
                zoned,
                stamp,
                new Micros(Instant.MAX),
                new Local(LocalDateTime.MAX),
                new Span(Duration.ofSeconds(Long.MAX_VALUE))));
  }

  @Test
  void aDateThatIsOutOfRange() {
    assertRefused(new Day(LocalDate.MAX), "null or a nearer date", "as text through map(...)");
    assertKept(new Day(null), new Day(LocalDate.of(9999, 12, 31)));
    with(
        builder()
            .map("text.date", LocalDate.class, String.class, LocalDate::toString, LocalDate::parse),
        () -> assertKept(new Day(LocalDate.MAX)));
  }

  @Test
  void aTimeOfDayThatRoundsToTheNextDay() {
    record Up(@Column(unit = MILLIS, rounding = HALF_UP) LocalTime value) {}
    record Down(@Column(unit = MILLIS, rounding = FLOOR) LocalTime value) {}
    assertRefused(new Up(LocalTime.MAX), "@Column(rounding = FLOOR)");
    assertReads(new Down(LocalTime.MAX), new Clock(LocalTime.MAX.truncatedTo(MILLIS)));
  }

  @Test
  void anOffsetWithSeconds() {
    OffsetDateTime time = FINE.atOffset(ZoneOffset.ofTotalSeconds(61));
    assertRefused(new Offset(time), "Declare the field as a ZonedDateTime");
    assertKept(new Zoned(time.toZonedDateTime()));
  }

  @Test
  void jdbcsSubclassesOfDateKeepTheirTime() {
    record Nanos(@Column(unit = NANOS) Date value) {}
    for (long millis : List.of(1_700_000_000_123L, -1L, 0L)) {
      for (Date date :
          List.of(new Timestamp(millis), new java.sql.Date(millis), new Time(millis))) {
        assertReads(new Old(date), new Old(new Date(millis)));
        assertReads(new Nanos(date), new Nanos(new Date(millis)));
      }
    }
  }

  @Test
  void aTimestampThatIsFinerThanADate() {
    record Nanos(@Column(unit = NANOS) Date value) {}
    record Rounded(@Column(rounding = FLOOR) Date value) {}
    record RoundedNanos(@Column(unit = NANOS, rounding = HALF_UP) Date value) {}
    record Seconds(@Column(unit = SECONDS, rounding = HALF_UP) Date value) {}
    Timestamp fine = Timestamp.from(FINE);
    for (Object item : List.of(new Old(fine), new Nanos(fine))) {
      assertRefused(
          item, ".value at row 0", "a java.sql.Timestamp or an Instant", "rounding = FLOOR");
    }
    assertKept(new Stamp(fine), new Exact(FINE));
    assertReads(new Rounded(fine), new Old(new Date(1499)));
    assertReads(new RoundedNanos(fine), new Old(new Date(1500)));
    assertReads(new Seconds(fine), new Old(new Date(1000)));
  }

  static final class Deadline extends Date {
    private static final long serialVersionUID = 1;

    Deadline(long millis) {
      super(millis);
    }
  }

  @Test
  void anotherSubclassOfDate() {
    record Declared(Deadline value) {}
    Deadline value = new Deadline(5);
    assertRefused(new Old(value), "new Date(value.getTime())", "declare that class", "map(...)");
    assertKept(new Old(new Date(value.getTime())));
    with(
        builder().map("test.deadline", Deadline.class, Long.class, Date::getTime, Deadline::new),
        () -> assertKept(new Declared(value)));
  }

  @Test
  void sqlTimesThatHoldMoreThanTheirPart() {
    long millis = java.sql.Date.valueOf(DAY).getTime() + 1;
    assertRefused(new SqlDay(new java.sql.Date(millis)), "Date.valueOf", "as a Timestamp");
    assertRefused(new SqlClock(new Time(millis)), "Time.valueOf", "as a Timestamp");
    assertKept(
        new SqlDay(java.sql.Date.valueOf(DAY)),
        new SqlClock(Time.valueOf(LocalTime.NOON)),
        new Stamp(new Timestamp(millis)));
  }

  @Test
  void aStoredTimeThatTheClassCannotHold() {
    Local local = new Local(DAY.atTime(1, 2));
    Day skipped = new Day(LocalDate.of(1582, 10, 10));
    assertUnreadable(new Exact(FINE), Old.class, "Read it into an Instant");
    assertUnreadable(local, Exact.class, "Read it into a LocalDateTime");
    assertUnreadable(local, Day.class, "Use a LocalDateTime");
    assertUnreadable(skipped, SqlDay.class, "Read it into a LocalDate");
    assertUnreadable(new Clock(LocalTime.MAX), SqlClock.class, "Read it into a LocalTime");
    assertKept(new Exact(FINE), local, skipped, new Clock(LocalTime.MAX));

    assertUnreadable(
        new Exact(FINE), Local.class, "an Instant, an OffsetDateTime or a ZonedDateTime");
    assertReads(
        new Exact(FINE), new Offset(FINE.atOffset(UTC)), new Zoned(FINE.atZone(ZoneId.of("UTC"))));
  }

  @Test
  void aStoredTimeThatIsPastJavaTime() {
    record Id(int id) {}
    record Row(int id, Instant value) {}
    try (IntVector ids = new IntVector("id", allocator);
        TimeStampSecTZVector times = new TimeStampSecTZVector("value", allocator, "UTC");
        VectorSchemaRoot root = VectorSchemaRoot.of(ids, times)) {
      for (int i = 0; i < 2; i++) {
        ids.setSafe(i, i);
        times.setSafe(i, i * Long.MAX_VALUE);
      }
      root.setRowCount(2);
      Ipc ipc = Ipc.of(arrowbic);
      try (var rows = arrowbic.wrap(root, Row.class);
          var without = ipc.fromBytes(ipc.toBytes(rows), Id.class);
          var filtered =
              ipc.with(ReadOptions.DEFAULTS.withFilter(col("id").eq(0)))
                  .fromBytes(ipc.toBytes(rows));
          var near = filtered.as(Row.class)) {
        assertRemedy(rows::toList, "a class without that column", "ReadOptions.withFilter");
        assertThat(without).containsExactly(new Id(0), new Id(1));
        assertThat(near).containsExactly(new Row(0, Instant.EPOCH));
      }
    }
  }

  @Test
  void aStoredTimeThatIsOutsideADay() {
    try (TimeSecVector times = new TimeSecVector("value", allocator);
        VectorSchemaRoot root = VectorSchemaRoot.of(times)) {
      times.setSafe(0, 86_400);
      root.setRowCount(1);
      try (var clocks = arrowbic.wrap(root, Clock.class)) {
        assertRemedy(clocks::toList, "as 00:00 or as a duration");
      }
    }
    assertKept(new Clock(LocalTime.MIDNIGHT), new Span(Duration.ofDays(1)));
  }

  @Test
  void intervals() {
    record Calendar(Period value) {}
    Field column = column(Interval.class);
    PeriodDuration mixed = new PeriodDuration(Period.ofMonths(12), Duration.ofHours(1));
    assertRefused(
        new Interval(new PeriodDuration(Period.ofYears(1), Duration.ofHours(1))),
        "Give years as months");
    assertUnreadable(new Interval(mixed), Calendar.class, "Read it into Arrow's PeriodDuration");
    assertUnreadable(new Interval(mixed), Span.class, "Read it into Arrow's PeriodDuration");
    assertKeptIn(column, mixed, new Interval(mixed));

    Field months = column(new ArrowType.Interval(IntervalUnit.YEAR_MONTH));
    assertRefusedIn(months, Period.of(0, 12, 1), "only the parts that the unit holds");
    assertKeptIn(months, Period.ofMonths(12), new Calendar(Period.ofMonths(12)));
  }
}
