package io.arrowbic.io;

import static io.arrowbic.internal.column.field.Fields.nullable;
import static io.arrowbic.series.Series.col;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.arrow.vector.types.TimeUnit.MICROSECOND;
import static org.apache.arrow.vector.types.TimeUnit.MILLISECOND;
import static org.apache.arrow.vector.types.TimeUnit.NANOSECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.arrowbic.annotation.Column;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.column.field.TypeNames;
import io.arrowbic.series.Series;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Directories whose files disagree, each tried with either file first. */
class MixedFilesTest extends FilesFixture {
  private static final ArrowType FLOAT64 =
      new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
  private static final ArrowType UINT64 = new ArrowType.Int(64, false);
  private static final long ODD = (1L << 53) + 1;
  private static final Instant FAR = Instant.parse("9999-12-31T00:00:00Z");
  private static final Instant NEAR = Instant.parse("2024-03-05T07:08:09.000001Z");

  record Place(String city) {}

  record Event(long id, String name, Instant at, List<String> tags, Place place) {}

  private static final Event EVENT = new Event(1, "a", NEAR, List.of("t"), new Place("Oslo"));

  private int directories;

  /** A directory with the two files in each order. */
  private List<Path> bothOrders(Format format, Path a, Path b) throws IOException {
    List<Path> made = new ArrayList<>();
    for (List<Path> files : List.of(List.of(a, b), List.of(b, a))) {
      String name = "mixed" + directories++;
      Files.copy(files.get(0), file(format, name + "/0"));
      Files.copy(files.get(1), file(format, name + "/1"));
      made.add(directory.resolve(name));
    }
    return made;
  }

  private Path column(Format format, Field column, @Nullable Object... values) throws IOException {
    Map<?, ?>[] rows =
        Arrays.stream(values)
            .map(value -> Collections.singletonMap(column.getName(), value))
            .toArray(Map<?, ?>[]::new);
    return foreign(format, "column" + directories++, List.of(column), rows);
  }

  private static Field v(ArrowType type, Field... children) {
    return nullable("v", type, children);
  }

  private static ArrowType instant(TimeUnit unit) {
    return new ArrowType.Timestamp(unit, "UTC");
  }

  private ItemFiles where(Format format, Series filter) {
    return format.of(arrowbic).with(ReadOptions.DEFAULTS.withFilter(filter));
  }

  /** Every way to read with no class gives these rows, and the same Field. */
  private Field assertRows(Format format, Path table, String... rows) {
    ItemFiles files = format.of(arrowbic);
    assertThat(json(files.read(table))).containsExactlyInAnyOrder(rows);
    assertThat(files.info(table).rows()).isEqualTo(rows.length);
    Field field = files.info(table).field();
    try (ItemReader<Object> reader = files.reader(table)) {
      assertThat(reader.field()).isEqualTo(field);
      assertThat(reader.metadata()).isEqualTo(files.info(table).metadata());
      assertThat(items(reader)).hasSize(rows.length);
    }
    return field;
  }

  @SafeVarargs
  @SuppressWarnings("varargs")
  private <T> void assertItems(ItemFiles files, Path table, Class<T> type, T... expected) {
    assertThat(items(files.read(table, type))).containsExactlyInAnyOrder(expected);
    assertThat(items(files.reader(table, type))).containsExactlyInAnyOrder(expected);
    List<T> batched = new ArrayList<>();
    try (ItemReader<T> reader = files.reader(table, type)) {
      reader.batches().forEach(batch -> batched.addAll(items(batch)));
    }
    assertThat(batched).containsExactlyInAnyOrder(expected);
  }

  private void assertMerged(Format format, Path a, Path b, String type, String... values)
      throws IOException {
    String[] rows = Stream.of(values).map(value -> "{'v':" + value + "}").toArray(String[]::new);
    for (Path table : bothOrders(format, a, b)) {
      assertThat(TypeNames.of(assertRows(format, table, rows).getChildren().get(0)))
          .isEqualTo(type);
    }
  }

  private static List<Path> odd(Format format, String... names) {
    return Stream.of(names)
        .filter(name -> format == Format.PARQUET || !name.startsWith("duckdb"))
        .map(name -> sample("").resolveSibling("directories/odd/" + format.name(name)))
        .toList();
  }

  private Path events(Format format) throws IOException {
    format.of(arrowbic).write(file(format, "events"), Event.class, List.of(EVENT));
    return file(format, "events");
  }

  @EachFormat
  void aFileWithNoRowsHasNoSay(Format format) throws IOException {
    ItemFiles files = format.of(arrowbic);
    Path events = events(format);
    String row = json(files.read(events)).get(0);
    for (Path empty :
        odd(format, "duckdb-empty", "pandas-empty", "pandas-bare", "polars-empty", "polars-bare")) {
      for (Path table : bothOrders(format, empty, events)) {
        assertThat(assertRows(format, table, row)).isEqualTo(files.info(events).field());
        assertItems(files, table, Event.class, EVENT);
        assertItems(where(format, col("id").eq(1)), table, Event.class, EVENT);
        assertThat(json(where(format, col("name").eq("a")).read(table))).containsExactly(row);
        assertThat(json(files.with(ReadOptions.DEFAULTS.withColumns("id")).read(table)))
            .containsExactly("{'id':1}");
      }
      for (Path table : bothOrders(format, empty, odd(format, "polars-empty").get(0))) {
        assertRows(format, table);
        assertItems(files, table, Event.class);
      }
    }
  }

  @EachFormat
  void anEmptyFileLeavesPartitionsToBeSkipped(Format format) throws IOException {
    Path table = directory.resolve("table");
    format
        .of(arrowbic)
        .with(WriteOptions.DEFAULTS.withPartitions("id"))
        .write(table, Event.class, List.of(EVENT));
    Files.writeString(file(format, "table/id=0/damaged"), "never opened");
    Files.copy(odd(format, "pandas-bare").get(0), file(format, "table/id=2/0"));

    assertItems(where(format, col("id").ge(1)), table, Event.class, EVENT);
    assertItems(where(format, col("id").ge(2)), table, Event.class);
  }

  @EachFormat
  void aColumnOfOnlyNullsTakesAnyType(Format format) throws IOException {
    record Id(long id) {}
    ItemFiles files = format.of(arrowbic);
    Path events = events(format);
    String row = json(files.read(events)).get(0);
    String blank = "{'id':7,'name':null,'at':null,'tags':null,'place':null}";
    Event bare = new Event(7, null, null, null, null);
    for (Path nulls : odd(format, "duckdb-nulls", "pandas-nulls", "polars-nulls")) {
      assertItems(files, nulls, Event.class, bare);
      for (Path table : bothOrders(format, nulls, events)) {
        assertRows(format, table, row, blank);
        assertItems(files, table, Event.class, EVENT, bare);
        for (Series filter :
            List.of(col("name").eq("a"), col("at").le(NEAR), col("place.city").eq("Oslo"))) {
          assertThat(json(where(format, filter).read(table))).containsExactly(row);
          assertItems(where(format, filter), table, Event.class, EVENT);
          assertItems(where(format, filter), table, Id.class, new Id(1));
        }
        assertThat(json(where(format, col("name").isNull()).read(table))).containsExactly(blank);
        assertItems(where(format, col("at").isNull()), table, Event.class, bare);
        assertThat(json(files.with(ReadOptions.DEFAULTS.withColumns("place.city")).read(table)))
            .containsExactlyInAnyOrder("{'place':{'city':'Oslo'}}", "{'place':null}");
      }
    }
  }

  @EachFormat
  void aFileThatLacksAFilteredColumnTakesItsTypeFromOneWithValues(Format format)
      throws IOException {
    record Id(int id) {}
    Field id = nullable("id", INT32);
    foreign(format, "0", List.of(id), Map.of("id", 0));
    foreign(format, "1", List.of(id, v(INT32)), Map.of("id", 1));
    foreign(format, "2", List.of(id, v(TEXT)), Map.of("id", 2, "v", "a"));

    assertItems(where(format, col("v").eq("a")), directory, Id.class, new Id(2));
  }

  private static Field map(ArrowType key, ArrowType value) {
    return v(
        new ArrowType.Map(false),
        Fields.required(
            "entries",
            ArrowType.Struct.INSTANCE,
            Fields.required("key", key),
            nullable("value", value)));
  }

  @EachFormat
  void nullsOfAnotherTypeMayLieAtAnyDepth(Format format) throws IOException {
    record Listed(List<Place> v) {}
    record Mapped(Map<String, String> v) {}
    record Inner(Place v) {}
    ItemFiles files = format.of(arrowbic);
    Map<String, String> oslo = Map.of("city", "Oslo");
    Field place = nullable("item", ArrowType.Struct.INSTANCE, nullable("city", TEXT));
    Field guessed = nullable("item", ArrowType.Struct.INSTANCE, nullable("city", INT32));
    Path places = column(format, v(ArrowType.List.INSTANCE, place), List.of(oslo));
    Listed listed = new Listed(List.of(new Place("Oslo")));

    for (Path table :
        bothOrders(
            format,
            places,
            column(format, v(ArrowType.List.INSTANCE, guessed), List.of(Map.of())))) {
      assertRows(format, table, "{'v':[{'city':'Oslo'}]}", "{'v':[{'city':null}]}");
      assertItems(files, table, Listed.class, listed, new Listed(List.of(new Place(null))));
    }
    for (Path table :
        bothOrders(
            format,
            places,
            column(format, v(ArrowType.List.INSTANCE, nullable("item", INT32)), List.of()))) {
      assertRows(format, table, "{'v':[{'city':'Oslo'}]}", "{'v':[]}");
      assertItems(files, table, Listed.class, listed, new Listed(List.of()));
    }
    for (Path table :
        bothOrders(
            format,
            column(format, map(TEXT, TEXT), oslo),
            column(format, map(INT32, INT32), Map.of()))) {
      assertRows(format, table, "{'v':{'city':'Oslo'}}", "{'v':{}}");
      assertItems(files, table, Mapped.class, new Mapped(oslo), new Mapped(Map.of()));
    }
    Path absent =
        column(format, v(ArrowType.Struct.INSTANCE, Fields.required("city", INT32)), (Object) null);
    for (Path table :
        bothOrders(format, column(format, Fields.withName(place, "v"), oslo), absent)) {
      assertRows(format, table, "{'v':{'city':'Oslo'}}", "{'v':null}");
      assertItems(files, table, Inner.class, new Inner(new Place("Oslo")), new Inner(null));
    }
  }

  @EachFormat
  void oneLateValueKeepsItsColumnsType(Format format) throws IOException {
    record Named(String v) {}
    Object[] late = new Object[5000];
    late[4999] = 1;
    for (Path table :
        bothOrders(format, column(format, v(INT32), late), column(format, v(TEXT), "a"))) {
      assertThatThrownBy(() -> format.of(arrowbic).read(table))
          .hasMessageContainingAll("column v is", "int32 in " + table, "utf8 in " + table);
      assertThatThrownBy(() -> format.of(arrowbic).read(table, Named.class))
          .hasMessageContainingAll("Named.v", "int32");
    }
  }

  @EachFormat
  void numbersTakeTheFirstTypeThatHoldsThemAll(Format format) throws IOException {
    Path small = column(format, v(INT64), -3L);
    Path odd = column(format, v(INT64), ODD);
    Path half = column(format, v(FLOAT64), 0.5);
    Path huge = column(format, v(UINT64), BigInteger.TWO.pow(64).subtract(BigInteger.ONE));
    Path price = column(format, v(new ArrowType.Decimal(9, 2, 128)), new BigDecimal("0.10"));

    assertMerged(format, small, half, "float64", "-3.0", "0.5");
    assertMerged(
        format, column(format, v(INT64), 1L << 60), half, "float64", "1.152921504606847E18", "0.5");
    assertMerged(
        format, odd, column(format, v(FLOAT64), 2.0, null), "int64", "" + ODD, "2", "null");
    assertMerged(format, small, column(format, v(FLOAT64), (Object) null), "int64", "-3", "null");
    assertMerged(format, small, column(format, v(UINT64), 4), "int64", "-3", "4");
    assertMerged(format, odd, huge, "uint64", "" + ODD, "18446744073709551615");
    assertMerged(format, small, huge, "decimal(20, 0)", "-3", "18446744073709551615");
    assertMerged(format, odd, price, "decimal(21, 2)", ODD + ".00", "0.10");
    assertMerged(format, half, price, "float64", "0.5", "0.1");
    for (Path table : bothOrders(format, small, half)) {
      assertThat(json(where(format, col("v").gt(-3.5).and(col("v").lt(0))).read(table)))
          .containsExactly("{'v':-3.0}");
    }
  }

  @EachFormat
  void otherKindsMergeAsAClassWouldReadThem(Format format) throws IOException {
    Field element = nullable("item", INT32);
    assertMerged(
        format,
        column(format, v(TEXT), "a"),
        column(format, v(ArrowType.Binary.INSTANCE), (Object) "é".getBytes(UTF_8)),
        "utf8",
        "'a'",
        "'é'");
    assertMerged(
        format,
        column(format, v(new ArrowType.Date(DateUnit.DAY)), LocalDate.of(2024, 3, 5)),
        column(
            format,
            v(new ArrowType.Timestamp(NANOSECOND, null)),
            LocalDate.of(2024, 3, 6).atStartOfDay()),
        "date32",
        "'2024-03-05'",
        "'2024-03-06'");
    assertMerged(
        format,
        column(
            format, v(new ArrowType.FixedSizeList(2), element), List.of(1, 2), null, List.of(3, 4)),
        column(format, v(ArrowType.List.INSTANCE, Fields.withType(element, FLOAT64)), List.of(0.5)),
        "list<float64>",
        "[1.0,2.0]",
        "null",
        "[3.0,4.0]",
        "[0.5]");
  }

  @EachFormat
  void aValueThatFitsNoSharedTypeIsNamed(Format format) throws IOException {
    record Point(BigDecimal x) {}
    record Line(List<Point> v) {}
    ItemFiles files = format.of(arrowbic);
    Function<ArrowType, Field> line =
        type ->
            v(
                ArrowType.List.INSTANCE,
                nullable("item", ArrowType.Struct.INSTANCE, nullable("x", type)));
    Object[] whole = new Object[3000];
    Arrays.fill(whole, List.of(Map.of("x", 1), Map.of("x", 2)));
    whole[2345] = List.of(Map.of("x", 1), Map.of("x", ODD));
    List<Path> tables =
        bothOrders(
            format,
            column(format, line.apply(INT64), whole),
            column(format, line.apply(FLOAT64), List.of(Map.of("x", 0.5))));

    for (int before = 0; before < 2; before++) {
      Path table = tables.get(before);
      assertThatThrownBy(() -> files.read(table))
          .hasMessageContainingAll(
              "Row.v.x at row "
                  + (2345 + before)
                  + " in "
                  + table.resolve(format.name("" + before)),
              "does not fit exactly in float64",
              "BigDecimal");
      assertThat(items(files.read(table, Line.class)).get(2345 + before).v().get(1).x())
          .isEqualTo(BigDecimal.valueOf(ODD));
    }
  }

  @EachFormat
  void namesThatDifferInCaseAreOneColumn(Format format) throws IOException {
    record Id(int id) {}
    record Named(String name) {}
    ItemFiles files = format.of(arrowbic);
    Path upper =
        foreign(
            format,
            "upper",
            List.of(
                nullable("id", INT32),
                nullable("Name", TEXT),
                Fields.struct("AT", List.of(nullable("X", INT64)))),
            Map.of("id", 1, "Name", "a", "AT", Map.of("X", 1)));
    Path lower =
        foreign(
            format,
            "lower",
            List.of(
                nullable("id", INT32),
                nullable("name", TEXT),
                Fields.struct("at", List.of(nullable("x", FLOAT64)))),
            Map.of("id", 2, "name", "b", "at", Map.of("x", 0.5)));
    List<Path> tables = bothOrders(format, upper, lower);

    assertRows(
        format,
        tables.get(0),
        "{'id':1,'Name':'a','AT':{'X':1.0}}",
        "{'id':2,'Name':'b','AT':{'X':0.5}}");
    assertRows(
        format,
        tables.get(1),
        "{'id':1,'name':'a','at':{'x':1.0}}",
        "{'id':2,'name':'b','at':{'x':0.5}}");
    for (Path table : tables) {
      for (String name : List.of("name", "Name")) {
        ItemFiles only = files.with(ReadOptions.DEFAULTS.withColumns(name));
        assertThat(json(only.read(table)))
            .containsExactlyInAnyOrder("{'" + name + "':'a'}", "{'" + name + "':'b'}");
        assertItems(only, table, Named.class, new Named("a"), new Named("b"));
        assertThat(json(where(format, col(name).ge("a")).read(table))).hasSize(2);
        assertThat(json(where(format, col(name).isNull()).read(table))).isEmpty();
        assertItems(where(format, col(name).ge("a")), table, Id.class, new Id(1), new Id(2));
        assertItems(where(format, col(name).eq("a")), table, Named.class, new Named("a"));
      }
      assertItems(where(format, col("at.x").gt(0)), table, Id.class, new Id(1), new Id(2));
    }
  }

  @EachFormat
  void spellingsStayApartIfOneFileHasBothOrTheirTypesConflict(Format format) throws IOException {
    Path both =
        foreign(format, "both", List.of(nullable("V", TEXT), v(TEXT)), Map.of("V", "a", "v", "b"));
    Path table = bothOrders(format, both, column(format, v(TEXT), "c")).get(0);

    assertRows(format, table, "{'V':'a','v':'b'}", "{'V':null,'v':'c'}");
    table =
        bothOrders(format, column(format, nullable("V", INT32), 1), column(format, v(TEXT), "c"))
            .get(0);
    assertRows(format, table, "{'V':1,'v':null}", "{'V':null,'v':'c'}");
  }

  @EachFormat
  void timesTakeTheFinestUnitThatHoldsThemAll(Format format) throws IOException {
    record Timed(@Column(aliases = "old") Optional<Instant> v) {}
    record Zoned(OffsetDateTime v) {}
    record Coarse(@Column(unit = ChronoUnit.MICROS) OffsetDateTime v) {}
    record Lasting(List<Duration> v) {}
    ItemFiles files = format.of(arrowbic);
    Path far = column(format, v(instant(MICROSECOND)), FAR);
    Path near = column(format, v(instant(NANOSECOND)), NEAR);
    Instant fine = NEAR.plusNanos(1);

    assertMerged(format, far, near, "timestamp[us, UTC]", "'" + FAR + "'", "'" + NEAR + "'");
    assertMerged(
        format,
        column(format, v(instant(MILLISECOND)), FAR),
        near,
        "timestamp[us, UTC]",
        "'" + FAR + "'",
        "'" + NEAR + "'");
    assertMerged(
        format,
        column(format, v(instant(MICROSECOND)), NEAR),
        column(format, v(instant(NANOSECOND)), fine),
        "timestamp[ns, UTC]",
        "'" + NEAR + "'",
        "'" + fine + "'");
    Timed last = new Timed(Optional.of(FAR));
    for (Path other : List.of(near, column(format, nullable("old", instant(NANOSECOND)), NEAR))) {
      for (Path table : bothOrders(format, far, other)) {
        assertItems(files, table, Timed.class, last, new Timed(Optional.of(NEAR)));
        assertItems(where(format, col("v").gt(NEAR)), table, Timed.class, last);
      }
    }
    for (Path none :
        List.of(
            column(format, nullable("other", INT32), 1), column(format, v(INT32), (Object) null))) {
      for (Path table : bothOrders(format, far, none)) {
        assertItems(files, table, Timed.class, last, new Timed(Optional.empty()));
      }
    }
    for (Path table : bothOrders(format, far, near)) {
      assertThat(json(where(format, col("v").gt(NEAR)).read(table))).hasSize(1);
      assertItems(
          files,
          table,
          Zoned.class,
          new Zoned(FAR.atOffset(ZoneOffset.UTC)),
          new Zoned(NEAR.atOffset(ZoneOffset.UTC)));
    }
    Path zoned = file(format, "zoned");
    files.write(zoned, Coarse.class, List.of(new Coarse(FAR.atOffset(ZoneOffset.UTC))));
    for (Path table : bothOrders(format, zoned, near)) {
      assertItems(files, table, Timed.class, last, new Timed(Optional.of(NEAR)));
    }
    List<Duration> ages = List.of(Duration.ofDays(365_000));
    List<Duration> blink = List.of(Duration.ofMillis(1));
    Function<TimeUnit, Field> lasting =
        unit -> v(ArrowType.List.INSTANCE, nullable("item", new ArrowType.Duration(unit)));
    for (Path table :
        bothOrders(
            format,
            column(format, lasting.apply(MILLISECOND), ages),
            column(format, lasting.apply(NANOSECOND), blink))) {
      assertItems(files, table, Lasting.class, new Lasting(ages), new Lasting(blink));
    }
  }

  @EachFormat
  void timesThatShareNoUnitAreNotRounded(Format format) throws IOException {
    record Timed(Instant v) {}
    record Rounded(@Column(unit = ChronoUnit.MICROS, rounding = RoundingMode.FLOOR) Instant v) {}
    ItemFiles files = format.of(arrowbic);
    Instant fine = NEAR.plusNanos(1);
    List<Path> tables =
        bothOrders(
            format,
            column(format, v(instant(MICROSECOND)), FAR),
            column(format, v(instant(NANOSECOND)), fine));

    for (int row = 0; row < 2; row++) {
      Path table = tables.get(row);
      String place = ".v at row " + row + " in " + table.resolve(format.name("" + row));
      assertThatThrownBy(() -> files.read(table))
          .hasMessageContainingAll(place, "a reader with a class");
      assertThatThrownBy(() -> files.read(table, Timed.class))
          .hasMessageContainingAll(place, "unit = MICROS");
      assertThat(items(files.reader(table, Timed.class)))
          .containsExactlyInAnyOrder(new Timed(FAR), new Timed(fine));
      assertThat(items(files.read(table, Rounded.class)))
          .containsExactlyInAnyOrder(new Rounded(FAR), new Rounded(NEAR));
      assertItems(where(format, col("v").lt(FAR)), table, Timed.class, new Timed(fine));
    }
  }
}
