package io.arrowbic.parquet.internal;

import static io.arrowbic.series.Series.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.io.ItemReader;
import io.arrowbic.io.ReadOptions;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HiveTest extends EngineFixture {
  private static final String PACIFIC = "writer.time.zone=US/Pacific";

  record Day(LocalDate day) {}

  record Stamp(Instant time) {}

  record Clock(LocalDateTime time) {}

  /** A file as Hive writes it, with a date and an INT96 that have these counts of days. */
  private Path hive(String time, String entries) throws IOException {
    LocalDateTime stored = LocalDateTime.parse(time);
    byte[] int96 =
        ByteBuffer.allocate(12)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putLong(stored.toLocalTime().toNanoOfDay())
            .putInt((int) stored.toLocalDate().toEpochDay() + 2_440_588)
            .array();
    Field row =
        Fields.struct(
            "data",
            List.of(
                Fields.nullable("day", new ArrowType.Date(DateUnit.DAY)),
                Fields.nullable("time", new ArrowType.FixedSizeBinary(12))));
    try (ArrowbicArray<?> array =
        arrowbic.array(row, List.of(Map.of("day", stored.toLocalDate(), "time", int96)))) {
      parquet.write(file(), array);
    }
    return withFooter(
        file(),
        footer -> {
          footer.setCreated_by("parquet-mr version 1.10.0").unsetKey_value_metadata();
          for (String entry : entries.split(" ", -1)) {
            footer.addToKey_value_metadata(
                new KeyValue(entry.replaceAll("=.*", "")).setValue(entry.replaceAll(".*=", "")));
          }
          footer.getSchema().get(0).setName("hive_schema");
          footer.getSchema().get(2).setType(Type.INT96);
          chunk(footer, 1).setType(Type.INT96);
        });
  }

  @ParameterizedTest
  @CsvSource({
    "'', 1582-10-04",
    "writer.model.name=2.1.1, 1582-10-04",
    "writer.model.name=3.1.0, 1582-10-14",
    "writer.time.zone=UTC, 1582-10-14",
    "writer.time.zone=UTC writer.date.proleptic=false, 1582-10-04",
    "writer.time.zone=UTC writer.date.proleptic=true, 1582-10-14"
  })
  void aDateIsTheOneThatWasWritten(String entries, LocalDate written) throws IOException {
    Path path = hive("1582-10-14T00:00", entries);
    try (ArrowbicArray<Day> found =
        parquet
            .with(ReadOptions.DEFAULTS.withFilter(col("day").eq(written)))
            .read(path, Day.class)) {
      assertThat(found.toList()).containsExactly(new Day(written));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "1990-01-01T08:00, '', 1990-01-01T00:00",
    "1880-01-01T07:52:58, '', 1880-01-01T00:00",
    "1880-01-01T08:00, writer.zone.conversion.legacy=true, 1880-01-01T00:00",
    "1582-10-14T07:52:58, writer.zone.conversion.legacy=false, 1582-10-04T00:00",
    "1582-10-14T08:00, writer.zone.conversion.legacy=true, 1582-10-04T00:00"
  })
  void aTimeIsTheInstantOfTheOneThatWasWritten(String stored, String entry, LocalDateTime written)
      throws IOException {
    try (ArrowbicArray<Object> rows = parquet.read(hive(stored, PACIFIC + " " + entry));
        ArrowbicArray<Object> times = rows.column("time")) {
      assertThat(times.toList())
          .containsExactly(written.atZone(ZoneId.of("US/Pacific")).toInstant());
    }
  }

  @Test
  void aTimeOfAnotherZoneIsNotGivenInUtc() throws IOException {
    Path path = hive("1990-01-01T08:00", PACIFIC);
    LocalDateTime eight = LocalDateTime.of(1990, 1, 1, 8, 0);
    assertThatThrownBy(() -> items(path, Clock.class))
        .hasMessageContainingAll("time", "US/Pacific", "Instant");
    assertThatThrownBy(
            () -> parquet.with(ReadOptions.DEFAULTS.withFilter(col("time").eq(eight))).read(path))
        .isInstanceOf(ArrowbicException.class);
    assertThat(items(path, Stamp.class))
        .containsExactly(new Stamp(eight.toInstant(ZoneOffset.UTC)));

    Path table = Files.createDirectory(directory.resolve("table"));
    Files.move(path, table.resolve("1.parquet"));
    Path utc =
        Files.move(
            hive("1990-01-01T08:00", "writer.time.zone=Etc/UTC"), table.resolve("0.parquet"));
    assertThat(items(utc, Clock.class)).containsExactly(new Clock(eight));
    assertThatThrownBy(() -> items(table, Clock.class)).hasMessageContaining("US/Pacific");
    assertThat(items(table, Stamp.class)).hasSize(2);
  }

  @Test
  void anEarlyTimeInNoKnownZoneIsAnError() throws IOException {
    Path path = hive("1880-01-01T08:00", "");
    assertThatThrownBy(() -> items(path, Stamp.class))
        .hasMessageContainingAll("time at row 0", "Hive", "which zone");
    assertThat(items(path, Day.class)).hasSize(1);
  }

  @Test
  void anotherWriterMayKeepHivesNamesButNotItsCalendar() throws IOException {
    Path path = hive("1582-10-14T00:00", "writer.time.zone=UTC writer.date.proleptic=false");
    try (ItemReader<Object> reader = parquet.reader(path)) {
      assertThat(reader.metadata()).isEmpty();
    }
    assertThat(
            items(
                withFooter(
                    path, footer -> footer.setCreated_by("parquet-cpp-arrow version 25.0.0")),
                Day.class))
        .containsExactly(new Day(LocalDate.of(1582, 10, 14)));
  }
}
