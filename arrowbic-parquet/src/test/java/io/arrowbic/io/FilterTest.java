package io.arrowbic.io;

import static io.arrowbic.internal.column.field.Fields.nullable;
import static io.arrowbic.series.Series.col;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.arrowbic.annotation.Column;
import io.arrowbic.annotation.Fallback;
import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.parquet.Parquet;
import io.arrowbic.series.Series;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.Test;

class FilterTest extends FilesFixture {
  enum Side {
    SELL,
    BUY
  }

  record Place(String city, Integer zip) {}

  record Sale(
      long saleId,
      Double price,
      Side side,
      String shop,
      LocalDate day,
      Instant time,
      Place place) {}

  private static final LocalDate DAY = LocalDate.of(2024, 1, 1);

  private static List<Sale> sales() {
    Random random = new Random(5);
    List<Double> prices = Arrays.asList(null, Double.NaN, -0.0, 1.5, 9.0);
    List<String> shops = Arrays.asList(null, "", "a", "b");
    return IntStream.range(0, 120)
        .mapToObj(
            i ->
                new Sale(
                    i,
                    i < 60 ? (Double) 1.5 : prices.get(random.nextInt(5)),
                    Side.values()[i / 20 % 2],
                    shops.get(i / 30),
                    DAY.plusDays(i / 60),
                    Instant.ofEpochSecond(i),
                    i % 7 == 0 ? null : new Place("c" + i / 40, i % 5 == 0 ? null : i)))
        .toList();
  }

  private ItemFiles where(Format format, Series filter) {
    return format.of(arrowbic).with(ReadOptions.DEFAULTS.withFilter(filter));
  }

  @EachFormat
  void aFilteredReadEqualsAFilteredArray(Format format) throws IOException {
    WriteOptions small = WriteOptions.DEFAULTS.withBatchRows(15);
    format.of(arrowbic).with(small).write(file(format, "one"), Sale.class, sales());
    format
        .of(arrowbic)
        .with(small.withItemColumn("item"))
        .write(file(format, "whole"), Sale.class, sales());
    format
        .of(arrowbic)
        .with(small.withPartitions("day", "shop", "side"))
        .write(file(format, "many"), Sale.class, sales());
    List<Series> filters =
        List.of(
            col("saleId").ge(100).or(col("saleId").isIn(3, 47)),
            col("saleId").lt(0),
            col("price").ne(1.5),
            col("price").le(1.5).not(),
            col("side").gt(Side.SELL).and(col("shop").ne("a")),
            col("shop").isNull().or(col("day").gt(DAY).and(col("place.zip").isNull())),
            col("place").isNotNull().and(col("time").lt(Instant.ofEpochSecond(20))),
            col("place.city").eq("c1"),
            Series.of(Map.of(2, true, 90, true, 91, false)));

    for (String stem : List.of("one", "whole", "many")) {
      Path path = file(format, stem);
      try (ArrowbicArray<Sale> all = format.of(arrowbic).read(path, Sale.class)) {
        for (Series filter : filters) {
          assertThat(items(where(format, filter).reader(path, Sale.class)))
              .as("%s: %s", stem, filter)
              .isEqualTo(items(all.filter(filter)));
          assertThat(json(where(format, filter).read(path)))
              .as("%s: %s", stem, filter)
              .isEqualTo(json(all.filter(filter)));
        }
      }
    }
  }

  @EachFormat
  void aFilterMayNameColumnsThatAreNotRead(Format format) throws IOException {
    record Id(long saleId) {}
    format
        .of(arrowbic)
        .with(WriteOptions.DEFAULTS.withPartitions("shop"))
        .write(directory, Sale.class, sales());
    Series filter = col("shop").eq("a").and(col("place.zip").lt(63));

    assertThat(items(where(format, filter).read(directory, Id.class)))
        .containsExactly(new Id(61), new Id(62));
    assertThat(
            json(
                format
                    .of(arrowbic)
                    .with(ReadOptions.DEFAULTS.withFilter(filter).withColumns("saleId"))
                    .read(directory)))
        .containsExactly("{'saleId':61}", "{'saleId':62}");
    assertThatThrownBy(() -> where(format, col("prize").gt(1)).read(directory, Id.class))
        .hasMessageContainingAll("no column \"prize\"", "\"price\"");
  }

  @EachFormat
  void aColumnThatOnlySomeFilesHaveIsNullInTheOthers(Format format) throws IOException {
    record Rated(int id, String name, int stars) {}
    format.of(arrowbic).write(file(format, "1"), Row.class, rows(0, 1));
    format.of(arrowbic).write(file(format, "2"), Rated.class, List.of(new Rated(1, "row 1", 5)));

    assertThat(items(where(format, col("stars").eq(5)).read(directory, Row.class)))
        .isEqualTo(rows(1, 2));
    assertThat(items(where(format, col("stars").isNull()).read(directory, Row.class)))
        .isEqualTo(rows(0, 1));
    assertThat(json(where(format, col("stars").isNull()).read(directory)))
        .containsExactly("{'id':0,'name':'row 0','stars':null}");
  }

  enum Grade {
    GOOD,
    @Fallback
    OTHER
  }

  @EachFormat
  void aFilterSeesDefaultsAndFallbacksAsTheClassDoes(Format format) throws IOException {
    record Graded(int id, Grade grade, @Column(defaultValue = "3") int stars) {}
    Path path =
        foreign(
            format,
            "grades",
            List.of(nullable("ID", INT64), nullable("grade", TEXT), nullable("note", TEXT)),
            Map.of("ID", 1, "grade", "GOOD", "note", "x"),
            Map.of("ID", 2, "grade", "BAD", "note", "x"),
            Map.of("ID", 3, "grade", "BAD"));
    Series filter =
        col("grade")
            .eq(Grade.OTHER)
            .and(col("stars").eq(3))
            .and(col("note").eq("x"))
            .and(col("id").gt(0));

    assertThat(items(where(format, filter).read(path, Graded.class)))
        .containsExactly(new Graded(2, Grade.OTHER, 3));
  }

  @EachFormat
  void rowsThatAreDroppedNeedNotFitTheClassButCountInMessages(Format format) throws IOException {
    record Keyed(int someId) {}
    Field column = nullable("some_id", INT64);
    List<Map<String, Long>> values = new ArrayList<>();
    IntStream.range(0, 30)
        .forEach(i -> values.add(i == 22 ? Map.of() : Map.of("some_id", i == 27 ? 1L << 40 : i)));
    Path path = file(format, "ids");
    try (ItemWriter<Object> writer =
        format
            .of(arrowbic)
            .with(WriteOptions.DEFAULTS.withBatchRows(10))
            .writer(path, Fields.struct("", List.of(column)))) {
      writer.writeAll(values);
      writer.commit();
    }

    assertThat(items(where(format, col("someId").isIn(21, 22, 23)).read(path, Keyed.class)))
        .containsExactly(new Keyed(21), new Keyed(23));
    assertThatThrownBy(() -> items(where(format, col("someId").gt(24)).reader(path, Keyed.class)))
        .hasMessageContaining("at row 27 ");
    assertThatThrownBy(() -> where(format, col("some_id").gt(24)).read(path, Keyed.class))
        .hasMessageContaining("at row 27 ");
  }

  @EachFormat
  void partitionsThatCannotMatchAreNotOpened(Format format) throws IOException {
    format
        .of(arrowbic)
        .with(WriteOptions.DEFAULTS.withPartitions("id"))
        .write(directory, Row.class, rows(0, 3));
    Files.writeString(file(format, "id=0/damaged"), "damaged");
    Files.writeString(file(format, "id=2/damaged"), "damaged");

    assertThat(items(where(format, col("id").eq(1)).read(directory, Row.class)))
        .isEqualTo(rows(1, 2));
  }

  @EachFormat
  void aDirectoryIsNotTakenAtItsWordWhereTheFilesHoldItsColumn(Format format) throws IOException {
    format.of(arrowbic).write(file(format, "name=A/rows"), Row.class, List.of(new Row(1, "Ada")));
    format.of(arrowbic).write(file(format, "name=B/rows"), Row.class, List.of(new Row(2, "Bo")));
    ItemFiles files = where(format, col("name").eq("Ada"));

    assertThat(items(files.read(directory, Row.class))).containsExactly(new Row(1, "Ada"));
    assertThat(json(files.read(directory))).containsExactly("{'id':1,'name':'Ada'}");
  }

  /** Overwrites the first occurrence of some text, which the page's checksum then gives away. */
  private static void damage(Path path, String text) throws IOException {
    String bytes = Files.readString(path, ISO_8859_1);
    assertThat(bytes).contains(text);
    Files.writeString(path, bytes.replaceFirst(text, "#".repeat(text.length())), ISO_8859_1);
  }

  private Path uncompressed(WriteOptions options) throws IOException {
    Path path = file(Format.PARQUET, "sales");
    List<Sale> sales =
        IntStream.range(0, 30)
            .mapToObj(
                i ->
                    new Sale(
                        i,
                        1.0,
                        Side.BUY,
                        "a",
                        DAY,
                        Instant.ofEpochSecond(i),
                        new Place("city " + (10 + i), i)))
            .toList();
    Parquet.of(arrowbic)
        .with(options.withCompression(Compression.NONE).withBatchRows(10))
        .write(path, Sale.class, sales);
    damage(path, "city 15");
    assertThatThrownBy(() -> Parquet.of(arrowbic).read(path)).hasMessageContaining("checksum");
    return path;
  }

  @Test
  void rowGroupsThatCannotMatchAreNotRead() throws IOException {
    record Renamed(@Column(name = "SALE_ID") int id, Place place) {}
    for (WriteOptions layout :
        List.of(WriteOptions.DEFAULTS, WriteOptions.DEFAULTS.withItemColumn("item"))) {
      Path path = uncompressed(layout);

      assertThat(items(where(Format.PARQUET, col("time").ge(Instant.ofEpochSecond(12))).read(path)))
          .hasSize(18);
      assertThat(items(where(Format.PARQUET, col("SALE_ID").eq(20)).read(path, Renamed.class)))
          .containsExactly(new Renamed(20, new Place("city 30", 20)));
    }
  }

  @Test
  void leavesThatAreNotWantedAreNotRead() throws IOException {
    record Zip(int zip) {}
    record Slim(Zip place) {}
    for (WriteOptions layout :
        List.of(WriteOptions.DEFAULTS, WriteOptions.DEFAULTS.withItemColumn("item"))) {
      Path path = uncompressed(layout);
      Parquet leaf = Parquet.of(arrowbic).with(ReadOptions.DEFAULTS.withColumns("place.zip"));

      assertThat(items(Parquet.of(arrowbic).read(path, Slim.class)))
          .hasSize(30)
          .endsWith(new Slim(new Zip(29)));
      assertThat(json(leaf.read(path))).hasSize(30).endsWith("{'place':{'zip':29}}");
      assertThat(items(leaf.read(path, Integer.class)))
          .isEqualTo(IntStream.range(0, 30).boxed().toList());
    }
  }

  @EachFormat
  void chosenColumnsEqualASelection(Format format) throws IOException {
    record Route(
        int id, List<Place> stops, Map<String, Place> named, @Column(name = "a.b") int dotted) {}
    Path path = file(format, "routes");
    List<Route> routes =
        Arrays.asList(
            new Route(
                1, Arrays.asList(new Place("a", 1), null), Map.of("k", new Place("b", null)), 2),
            null,
            new Route(2, null, null, 3));
    format
        .of(arrowbic)
        .with(WriteOptions.DEFAULTS.withItemColumn("objects"))
        .write(path, Route.class, routes);

    try (ArrowbicArray<Object> all = format.of(arrowbic).read(path)) {
      for (String columns :
          List.of("stops.zip,id", "named.value.city", "named.key", "a.b", "objects.id")) {
        String[] paths = columns.split(",", -1);
        assertThat(
                json(format.of(arrowbic).with(ReadOptions.DEFAULTS.withColumns(paths)).read(path)))
            .isEqualTo(json(all.select(paths)));
      }
    }
    assertThatThrownBy(
            () ->
                format.of(arrowbic).with(ReadOptions.DEFAULTS.withColumns("stops.cty")).read(path))
        .hasMessageContainingAll(path.toString(), "\"city\"");
  }

  @EachFormat
  void aStructKeepsItsNullsWhereAFileLacksTheWantedMember(Format format) throws IOException {
    record Old(String city) {}
    record Before(Old place) {}
    record After(Place place) {}
    format
        .of(arrowbic)
        .write(
            file(format, "1"), Before.class, List.of(new Before(new Old("a")), new Before(null)));
    format
        .of(arrowbic)
        .write(file(format, "2"), After.class, List.of(new After(new Place("b", 1))));

    assertThat(
            json(
                format
                    .of(arrowbic)
                    .with(ReadOptions.DEFAULTS.withColumns("place.zip"))
                    .read(directory)))
        .containsExactly("{'place':{'zip':null}}", "{'place':null}", "{'place':{'zip':1}}");
  }
}
