package io.arrowbic.io;

import static java.time.temporal.ChronoUnit.MICROS;
import static java.time.temporal.ChronoUnit.MILLIS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.arrowbic.annotation.Column;
import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.value.TypeRef;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** What APPEND and REPLACE_PARTITIONS accept beside the files that stay. */
class AppendedColumnsTest extends FilesFixture {
  record Day<V>(int day, V value) {}

  record Nanos(Instant at) {}

  record Micros(@Column(unit = MICROS) Instant at) {}

  record Millis(@Column(unit = MILLIS) Instant at) {}

  record Lower(String name) {}

  private int tables;

  private ItemFiles appending(Format format) {
    return format.of(arrowbic).with(WriteOptions.DEFAULTS.withMode(WriteMode.APPEND));
  }

  /** The refusal of one item after another, which is the same in both modes, or null. */
  private @Nullable String refusal(Format format, ArrowbicArray<?> first, ArrowbicArray<?> second)
      throws IOException {
    Set<String> problems = new HashSet<>();
    try (first;
        second) {
      for (WriteMode mode : List.of(WriteMode.APPEND, WriteMode.REPLACE_PARTITIONS)) {
        Path table = directory.resolve("table" + tables++);
        ItemFiles files =
            format.of(arrowbic).with(WriteOptions.DEFAULTS.withPartitions("day").withMode(mode));
        files.write(table, first);
        List<String> before = tree(table);
        try {
          files.write(table, second);
          assertThat(json(files.read(table))).hasSize(2);
          problems.add("");
        } catch (ArrowbicException refused) {
          assertThat(tree(table)).isEqualTo(before);
          problems.add(
              refused.getMessage().replaceAll(Pattern.quote(table.toString()) + "[^ ,]*", "*"));
        }
      }
    }
    assertThat(problems).hasSize(1);
    return problems.contains("") ? null : problems.iterator().next();
  }

  private <V> ArrowbicArray<?> day(int day, TypeRef<Day<V>> type, V value) {
    return arrowbic.array(type, List.of(new Day<>(day, value)));
  }

  @EachFormat
  void nanosecondsMergeOnlyWithNanoseconds(Format format) throws IOException {
    ItemFiles files = appending(format);
    Instant far = Instant.parse("9999-12-31T00:00:00Z");
    files.write(directory, Nanos.class, List.of(new Nanos(Instant.EPOCH)));
    List<String> before = tree(directory);

    assertThatThrownBy(() -> files.writer(directory, Micros.class))
        .hasMessageContainingAll(
            "column at is timestamp[ns, UTC] in", "timestamp[us, UTC] in the items", "OVERWRITE");
    assertThat(tree(directory)).isEqualTo(before);

    List<Micros> all = items(files.read(directory, Micros.class));
    files
        .with(WriteOptions.DEFAULTS.withMode(WriteMode.OVERWRITE))
        .write(directory, Micros.class, all);
    files.write(directory, Millis.class, List.of(new Millis(far)));
    assertThatThrownBy(() -> files.writer(directory, Nanos.class))
        .hasMessageContaining("column at");
    assertThat(items(files.read(directory, Micros.class)))
        .containsExactly(new Micros(Instant.EPOCH), new Micros(far));
  }

  @EachFormat
  void whatDuckDbWouldMisreadIsRefusedAtAnyDepth(Format format) throws IOException {
    record Brief(@Column(unit = MILLIS) Duration span) {}
    record Exact(Duration span) {}
    record Whole(@Column(precision = 38) BigDecimal sum) {}
    record Fine(@Column(precision = 38, scale = 18) BigDecimal sum) {}
    record Upper(@Column(name = "Name") int name) {}

    assertThat(
            refusal(
                format,
                day(1, new TypeRef<Day<List<Nanos>>>() {}, List.of()),
                day(2, new TypeRef<Day<List<Micros>>>() {}, List.of())))
        .contains("column value.at is timestamp[ns");
    assertThat(
            refusal(
                format,
                day(1, new TypeRef<Day<Map<String, Brief>>>() {}, Map.of()),
                day(2, new TypeRef<Day<Map<String, Exact>>>() {}, Map.of())))
        .contains("span is duration[ms]");
    assertThat(
            refusal(
                format,
                day(1, new TypeRef<Day<Whole>>() {}, new Whole(null)),
                day(2, new TypeRef<Day<Fine>>() {}, new Fine(null))))
        .contains("column value.sum is decimal(38, 0)");
    assertThat(
            refusal(
                format,
                day(1, new TypeRef<Day<String>>() {}, "a"),
                day(2, new TypeRef<Day<JsonNode>>() {}, null)))
        .contains("arrow.json");
    assertThat(
            refusal(
                format,
                day(1, new TypeRef<Day<Long>>() {}, 1L),
                day(2, new TypeRef<Day<Double>>() {}, 1.0)))
        .contains("column value is int64");
    assertThat(
            refusal(
                format,
                day(1, new TypeRef<Day<Lower>>() {}, new Lower("a")),
                day(2, new TypeRef<Day<Upper>>() {}, new Upper(1))))
        .contains("column value.name is utf8");
  }

  enum Few {
    A
  }

  enum More {
    A,
    B
  }

  sealed interface Old permits Kept {}

  sealed interface New permits Kept, Added {}

  record Kept(String name) implements Old, New {}

  record Added(int name) implements New {}

  @EachFormat
  void aClassMayChangeInHarmlessWays(Format format) throws IOException {
    record Before(int count, float share, Few few, Few text, String gone, String name, Old shape) {}
    record After(
        New shape,
        long count,
        double share,
        More few,
        String text,
        List<Nanos> added,
        @Column(name = "Name") String name) {}
    TypeRef<Day<List<Before>>> before = new TypeRef<>() {};
    TypeRef<Day<List<After>>> after = new TypeRef<>() {};
    List<Before> old = List.of(new Before(1, 1, Few.A, Few.A, "a", "b", new Kept("c")));
    List<After> young =
        List.of(new After(new Added(1), 1L << 40, 0.1, More.B, "d", List.of(), "e"));

    assertThat(refusal(format, day(1, before, old), day(2, after, young))).isNull();
    assertThat(refusal(format, day(1, after, young), day(2, before, old))).isNull();
  }

  @EachFormat
  void itemsLieInEveryFileAlike(Format format) throws IOException {
    ItemFiles files = appending(format);
    Path flat = directory.resolve("flat");
    Path whole = directory.resolve("whole");
    files.write(flat, Row.class, rows(0, 1));
    List<String> before = tree(flat);

    try (ArrowbicArray<Row> gappy =
        arrowbic.array(Row.class, Arrays.asList(new Row(1, "a"), null))) {
      assertThatThrownBy(() -> files.write(flat, gappy))
          .hasMessageContainingAll(
              "in a column for each field", "whole in the column \"data\"", "no null item");
      assertThat(tree(flat)).isEqualTo(before);
      files.write(whole, gappy);
    }
    files.write(flat, Row.class, rows(1, 2));
    WriteOptions appending = WriteOptions.DEFAULTS.withMode(WriteMode.APPEND);
    for (WriteOptions other : List.of(appending, appending.withItemColumn("item"))) {
      assertThatThrownBy(() -> files.with(other).writer(whole, Row.class))
          .hasMessageContaining("withItemColumn(\"data\")");
    }
    files.with(appending.withItemColumn("data")).write(whole, Row.class, rows(2, 3));
    assertThat(items(files.read(whole, Row.class))).hasSize(3);
  }

  @EachFormat
  void aTypeThatAnotherToolMadeUpStopsNoMoreOfTheSame(Format format) throws IOException {
    ItemFiles files = appending(format);
    List<Field> guessed = List.of(Fields.nullable("id", INT32), Fields.nullable("name", INT32));
    files.write(directory, Row.class, rows(0, 1));
    foreign(format, "x", guessed, Map.of("id", 7));
    foreign(format, "y", List.of(Fields.nullable("id", TEXT)));

    files.write(directory, Row.class, rows(1, 2));
    assertThat(items(files.read(directory, Row.class))).hasSize(3);

    foreign(format, "z", guessed, Map.of("name", 7));
    assertThatThrownBy(() -> files.writer(directory, Row.class))
        .hasMessageContaining("column name is int32");
  }

  /** An old file that would be refused shows whether it was looked at. */
  @EachFormat
  void aFileWithAllTheColumnsSparesTheOthers(Format format) throws IOException {
    record Rich(
        int id,
        List<Lower> names,
        Map<String, Few> kinds,
        Instant at,
        New shape,
        UUID key,
        float[] vector,
        OffsetDateTime seen) {}
    record Poor(int id) {}
    record Changed(int id, int added) {}
    ItemFiles files = appending(format);
    files.write(directory, Rich.class, List.of());
    foreign(format, "a", List.of(Fields.nullable("id", TEXT)), Map.of("id", "a"));

    files.writer(directory, Rich.class).abort();
    files.writer(directory, Poor.class).abort();
    assertThatThrownBy(() -> files.writer(directory, Changed.class))
        .hasMessageContaining("column id is utf8");
  }
}
