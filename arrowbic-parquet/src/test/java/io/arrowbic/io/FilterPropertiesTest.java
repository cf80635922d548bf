package io.arrowbic.io;

import static io.arrowbic.series.Series.col;
import static org.assertj.core.api.Assertions.assertThat;

import io.arrowbic.annotation.Column;
import io.arrowbic.annotation.Fallback;
import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.series.Series;
import io.arrowbic.value.IntEnum;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.Field;

/** A filtered read equals a filter in memory, whatever it skips and whichever class reads. */
class FilterPropertiesTest extends FilesFixture {
  enum Level implements IntEnum {
    LOW,
    MID,
    HIGH;

    @Override
    public long value() {
      return List.of(values()).indexOf(this);
    }
  }

  enum Renumbered implements IntEnum {
    HIGH,
    LOW,
    MID;

    @Override
    public long value() {
      return List.of(values()).indexOf(this);
    }
  }

  enum Colour {
    RED,
    GREEN,
    BLUE
  }

  enum Fewer {
    GREEN,
    RED,
    @Fallback
    OTHER
  }

  record First(
      int id, Level level, Colour colour, Short size, float ratio, String city, LocalDate day) {}

  record Second(
      long id,
      Renumbered level,
      Fewer colour,
      Long size,
      double ratio,
      String city,
      LocalDate day,
      @Column(defaultValue = "2") int stars) {}

  record AsText(
      long id,
      String level,
      String colour,
      Optional<Long> size,
      double ratio,
      @Column(aliases = "city") String town) {}

  record AsNumbers(BigDecimal id, Long level, Fewer colour, Double size, LocalDate day) {}

  private static final List<String> KEYS =
      List.of("level", "colour", "size", "ratio", "city", "day");
  private static final LocalDate DAY = LocalDate.of(2024, 2, 28);

  private final Random random = new Random(10);

  private <T> T any(List<T> values) {
    return values.get(random.nextInt(values.size()));
  }

  private <T> T orNull(T value) {
    return random.nextInt(6) == 0 ? null : value;
  }

  private First first(int id) {
    return new First(
        id,
        orNull(Level.values()[id / 8 % 3]),
        orNull(any(List.of(Colour.values()))),
        orNull((short) (id / 10)),
        any(List.of(0.1f, 0.5f, Float.NaN)),
        orNull(any(List.of("1", "10", "b"))),
        orNull(DAY.plusDays(id / 12)));
  }

  /** Two versions of the class write side by side, as an archive has them after some years. */
  private void write(ItemFiles files, Path table, boolean mixed) throws IOException {
    List<String> keys = new ArrayList<>(KEYS);
    Collections.shuffle(keys, random);
    WriteOptions options =
        WriteOptions.DEFAULTS
            .withBatchRows(4)
            .withPartitions(keys.subList(0, random.nextInt(3)).toArray(String[]::new));
    files
        .with(options.withMode(WriteMode.APPEND))
        .write(table, First.class, IntStream.range(0, 24).mapToObj(this::first).toList());
    if (mixed) {
      try (ArrowbicArray<First> more =
          arrowbic.array(IntStream.range(24, 36).mapToObj(this::first).toList())) {
        files
            .with(options)
            .write(
                table.resolve(any(List.of("a", "z"))), Second.class, items(more.as(Second.class)));
      }
    }
  }

  /** A condition on values that occur, so that it keeps some rows and drops others. */
  private Series condition(ArrowbicArray<?> all, int depth) {
    if (depth > 0) {
      Series left = condition(all, depth - 1);
      return switch (random.nextInt(3)) {
        case 0 -> left.and(condition(all, 0));
        case 1 -> left.or(condition(all, 0));
        default -> left.not();
      };
    }
    String name = any(Fields.childNames(all.field()));
    Object value = any(all.column(name).toList());
    value = value instanceof Optional<?> optional ? optional.orElse(null) : value;
    Series column = col(name);
    return switch (value == null ? 0 : 1 + random.nextInt(6)) {
      case 0 -> column.isNull();
      case 1 -> column.ne(value);
      case 2 -> column.lt(value);
      case 3 -> column.ge(value);
      case 4 -> column.isIn(value);
      default -> column.eq(value);
    };
  }

  @EachFormat
  void overPartitionsRowGroupsAndEvolvedClasses(Format format) throws IOException {
    ItemFiles files = format.of(arrowbic);
    for (int round = 0; round < Integer.getInteger("arrowbic.rounds", 12); round++) {
      Path table = directory.resolve("table" + round);
      boolean mixed = round % 2 == 1;
      write(files, table, mixed);
      for (Class<?> type :
          List.of(
              mixed ? Second.class : Object.class, Second.class, AsText.class, AsNumbers.class)) {
        try (ArrowbicArray<?> all = files.read(table, type)) {
          for (int i = 0; i < 4; i++) {
            Series filter = condition(all, i % 3);
            List<?> expected = items(all.filter(filter));
            assertThat(
                    items(files.with(ReadOptions.DEFAULTS.withFilter(filter)).reader(table, type)))
                .as("%s as %s from %s", filter, type, tree(table))
                .isEqualTo(expected);
          }
        }
      }
    }
  }

  @EachFormat
  void aPartitionByAnEnumThatTheReaderChangesIsJudgedAsStored(Format format) throws IOException {
    List<First> rows = IntStream.range(0, 24).mapToObj(this::first).toList();
    ItemFiles files = format.of(arrowbic);
    files
        .with(WriteOptions.DEFAULTS.withPartitions("level", "colour"))
        .write(directory, First.class, rows);

    try (ArrowbicArray<Second> all = files.read(directory, Second.class)) {
      for (Series filter :
          List.of(col("level").eq(Renumbered.LOW), col("colour").eq(Fewer.OTHER))) {
        assertThat(
                items(
                    files
                        .with(ReadOptions.DEFAULTS.withFilter(filter))
                        .read(directory, Second.class)))
            .isNotEmpty()
            .isEqualTo(items(all.filter(filter)));
      }
    }
  }

  @EachFormat
  void anotherWritersPartitionFallsBackToo(Format format) throws IOException {
    record Painted(int id, Fewer colour) {}
    List<Field> id = List.of(Fields.nullable("id", INT32));
    foreign(format, "colour=BLUE/0", id, Map.of("id", 0));
    foreign(format, "colour=RED/0", id, Map.of("id", 1));

    ReadOptions others = ReadOptions.DEFAULTS.withFilter(col("colour").eq(Fewer.OTHER));
    assertThat(items(format.of(arrowbic).with(others).read(directory, Painted.class)))
        .containsExactly(new Painted(0, Fewer.OTHER));
  }

  @EachFormat
  void partitionsByAnUnchangedEnumStayUnopened(Format format) throws IOException {
    record Painted(int id, Colour colour) {}
    List<Painted> rows = List.of(new Painted(0, Colour.BLUE), new Painted(1, Colour.GREEN));
    format
        .of(arrowbic)
        .with(WriteOptions.DEFAULTS.withPartitions("colour"))
        .write(directory, Painted.class, rows);
    Files.writeString(file(format, "colour=RED/damaged"), "damaged");

    ReadOptions blue = ReadOptions.DEFAULTS.withFilter(col("colour").eq(Colour.BLUE));
    assertThat(items(format.of(arrowbic).with(blue).read(directory, Painted.class)))
        .isEqualTo(rows.subList(0, 1));
  }
}
