package io.arrowbic.mapping;

import static org.assertj.core.api.Assertions.assertThat;

import io.arrowbic.io.ItemFiles;
import io.arrowbic.io.WriteOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Items that cannot be laid out as columns or as partitions. */
class LayoutRemediesTest extends RemedyTest {
  record Int(int value) {}

  @Test
  void aNullItemAmongColumns(@TempDir Path directory) {
    record Row(String key, int number) {}
    List<Row> rows = items(new Row("a", 1), null);
    Path file = directory.resolve("rows." + formats().get(0));
    assertRemedy(() -> files().write(file, Row.class, rows), "withItemColumn(\"data\")");
    files().with(WriteOptions.DEFAULTS.withItemColumn("data")).write(file, Row.class, rows);
    assertFile(file, Row.class, rows);

    Path parts = directory.resolve("parts");
    assertRemedy(() -> partitioned("key").write(parts, Row.class, rows), "Leave null items out");
    partitioned("key").write(parts, Row.class, rows.subList(0, 1));
    assertFile(parts, Row.class, rows.subList(0, 1));
  }

  @Test
  void itemsThatCannotBePartitioned(@TempDir Path directory) {
    record Row(String text, List<String> tags, int number) {}
    record One(int number) {}
    Path parts = directory.resolve("parts");
    List<Row> rows = List.of(new Row("x".repeat(300), List.of(), 1));
    assertRemedy(
        () -> partitioned("number").write(parts, Integer.class, List.of(1)), "Partition records");
    assertRemedy(
        () -> partitioned("number").write(parts, One.class, List.of(new One(1))), "Leave one out");
    assertRemedy(() -> partitioned("text").write(parts, Row.class, rows), "with shorter values");
    assertRemedy(
        () -> partitioned("tags").write(parts, Row.class, rows),
        "Partition by text, a number, a boolean, an enum, a date, a time or a UUID");
    partitioned("number").write(parts, Row.class, rows);
    assertFile(parts, Row.class, rows);

    record Keys(
        String text,
        boolean flag,
        DayOfWeek day,
        LocalDate date,
        Instant time,
        LocalTime clock,
        UUID id,
        int rest) {}
    List<Keys> keys =
        List.of(
            new Keys(
                "a",
                true,
                DayOfWeek.MONDAY,
                LocalDate.EPOCH,
                Instant.EPOCH,
                LocalTime.NOON,
                new UUID(1, 2),
                3));
    partitioned("text", "flag", "day", "date", "time", "clock", "id")
        .write(directory.resolve("keys"), Keys.class, keys);
    assertFile(directory.resolve("keys"), Keys.class, keys);
  }

  @Test
  void aDirectoryWhoseTimeHasNoZone(@TempDir Path directory) {
    record Local(LocalDateTime time, int value) {}
    record Exact(Instant time, int value) {}
    Path file = directory.resolve("time=2024-01-31 01%3A02%3A03").resolve("a." + formats().get(0));
    files().write(file, Int.class, List.of(new Int(1)));
    assertRemedy(() -> files().read(directory, Exact.class), "into a LocalDateTime");
    try (var read = files().read(directory, Local.class)) {
      assertThat(read).containsExactly(new Local(LocalDateTime.of(2024, 1, 31, 1, 2, 3), 1));
    }
  }

  @Test
  void aDirectoryWhoseNameIsNoUtf8(@TempDir Path directory) throws IOException {
    record Keyed(String key, int value) {}
    Path odd = directory.resolve("key=%FF");
    files().write(odd.resolve("a." + formats().get(0)), Int.class, List.of(new Int(1)));
    assertRemedy(
        () -> files().read(directory, Keyed.class),
        "Rename the directory, or leave that column out");
    assertFile(directory, Int.class, List.of(new Int(1)));
    Files.move(odd, directory.resolve("key=a"));
    assertFile(directory, Keyed.class, List.of(new Keyed("a", 1)));
  }

  private ItemFiles partitioned(String... columns) {
    return files().with(WriteOptions.DEFAULTS.withPartitions(columns));
  }

  private <T> void assertFile(Path path, Class<T> type, List<T> expected) {
    try (var read = files().read(path, type)) {
      assertThat(read.toList()).isEqualTo(expected);
    }
  }
}
