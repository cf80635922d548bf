package io.arrowbic.io;

import static io.arrowbic.internal.column.field.Fields.nullable;
import static io.arrowbic.series.Series.col;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.internal.util.Json;
import io.arrowbic.value.TypeRef;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Any file, read as maps and as trees of JSON. */
class MapsAndTreesTest extends FilesFixture {
  private static final TypeRef<Map<String, Object>> MAPS = new TypeRef<>() {};
  private static final UUID KEY = new UUID(1, 2);
  private static final Instant TIME = Instant.parse("2024-03-05T07:08:09Z");

  enum Side {
    BUY,
    SELL
  }

  record Nothing() {}

  record Order(
      long id,
      Side side,
      BigDecimal price,
      UUID key,
      Instant time,
      List<Row> lines,
      Map<Integer, String> notes,
      Map<String, Object> extra) {}

  private static final List<Order> ORDERS =
      List.of(order(1, Side.BUY, "9.50"), order(2, Side.SELL, "10.25"));

  private static Order order(long id, Side side, String price) {
    return new Order(
        id,
        side,
        new BigDecimal(price),
        KEY,
        TIME,
        rows(0, 1),
        Map.of(1, "one"),
        Map.of("n", List.of(5L)));
  }

  private Path orders(Format format) throws IOException {
    Path path = file(format, "orders");
    format.of(arrowbic).write(path, Order.class, ORDERS);
    return path;
  }

  private static List<String> texts(ArrowbicArray<JsonNode> trees) {
    return items(trees).stream().map(tree -> tree.toString().replace('"', '\'')).toList();
  }

  @EachFormat
  void aMapHoldsMapsAndListsOfTypedValues(Format format) throws IOException {
    Path path = orders(format);

    List<Map<String, Object>> maps = items(format.of(arrowbic).read(path, MAPS));

    assertThat(maps.get(0))
        .containsExactly(
            Map.entry("id", 1L),
            Map.entry("side", "BUY"),
            Map.entry("price", new BigDecimal("9.50")),
            Map.entry("key", KEY),
            Map.entry("time", TIME),
            Map.entry("lines", List.of(Map.of("id", 0, "name", "row 0"))),
            Map.entry("notes", Map.of(1, "one")),
            Map.entry("extra", Map.of("n", List.of(5L))));
    assertThat(maps.get(0).get("missing")).isNull();
    assertThat(items(format.of(arrowbic).reader(path, Map.class))).isEqualTo(maps);
  }

  @EachFormat
  void aTreeIsWhatJsonLinesPrint(Format format) throws IOException {
    ItemFiles files = format.of(arrowbic);
    Path path = orders(format);

    assertThat(texts(files.read(path, JsonNode.class))).isEqualTo(json(files.read(path)));
  }

  @EachFormat
  void arraysOfEitherKeepTheStoredTypes(Format format) throws IOException {
    ItemFiles files = format.of(arrowbic);
    Path path = orders(format);

    for (Class<?> type : List.of(Map.class, JsonNode.class)) {
      try (ArrowbicArray<?> all = files.read(path, type);
          ArrowbicArray<?> dear = all.filter(col("price").gt(10));
          ArrowbicArray<?> back = files.read(new ByteArrayInputStream(files.toBytes(dear)), type)) {
        assertThat(back.field()).isEqualTo(files.info(path).field());
        assertThat(back.toList()).isEqualTo(dear.toList());
        assertThat(items(back.as(Order.class))).containsExactly(ORDERS.get(1));
      }
    }
  }

  @EachFormat
  void mapsAreWrittenBackByTheirField(Format format) throws IOException {
    ItemFiles files = format.of(arrowbic);
    Path copy = file(format, "copy");
    try (ItemReader<Map<String, Object>> reader = files.reader(orders(format), MAPS);
        ItemWriter<Object> writer = files.writer(copy, reader.field())) {
      reader.stream().forEach(writer::write);
      writer.commit();
    }

    assertThat(items(files.read(copy, Order.class))).isEqualTo(ORDERS);
  }

  @EachFormat
  void partitionsFiltersAndColumnsApply(Format format) {
    format
        .of(arrowbic)
        .with(WriteOptions.DEFAULTS.withPartitions("side"))
        .write(directory, Order.class, ORDERS);
    ItemFiles files =
        format
            .of(arrowbic)
            .with(ReadOptions.DEFAULTS.withColumns("side").withFilter(col("id").eq(2)));

    assertThat(items(files.read(directory, MAPS))).containsExactly(Map.of("side", "SELL"));
    assertThat(texts(files.read(directory, JsonNode.class))).containsExactly("{'side':'SELL'}");
  }

  @EachFormat
  void filesWithOtherColumnsAreMerged(Format format) throws IOException {
    foreign(format, "a", List.of(nullable("id", INT32)), Map.of("id", 1));
    foreign(
        format,
        "b",
        List.of(nullable("id", INT64), nullable("x", TEXT)),
        Map.of("id", 2, "x", "b"));

    assertThat(items(format.of(arrowbic).read(directory, MAPS)))
        .extracting(map -> map.get("id"))
        .containsExactly(1L, 2L);
    assertThat(texts(format.of(arrowbic).read(directory, JsonNode.class)))
        .containsExactly("{'id':1,'x':null}", "{'id':2,'x':'b'}");
  }

  @EachFormat
  void itemsThatAreNoRecordsHaveAFormToo(Format format) throws IOException {
    ItemFiles files = format.of(arrowbic);
    Path path = file(format, "items");

    files.write(path, String.class, List.of("a"));
    assertThat(items(files.read(path, MAPS))).containsExactly(Map.of("data", "a"));
    assertThat(texts(files.read(path, JsonNode.class))).containsExactly("'a'");

    files.write(path, Nothing.class, List.of(new Nothing()));
    assertThat(items(files.read(path, MAPS))).containsExactly(Map.of());
  }

  @EachFormat
  void whatWasWrittenAsMapsOrTreesComesBackEqual(Format format) throws IOException {
    ItemFiles files = format.of(arrowbic);
    Path path = file(format, "items");
    List<JsonNode> trees = List.of(Json.parse("{\"a\":[1,null]}"), Json.parse("3"));
    List<Map<String, Object>> maps = List.of(Map.of("a", 5L), Map.of("b", List.of("c")));

    files.write(path, JsonNode.class, trees);
    assertThat(items(files.read(path, JsonNode.class))).isEqualTo(trees);

    files.write(path, MAPS, maps);
    assertThat(items(files.read(path, MAPS))).isEqualTo(maps);

    files.write(path, new TypeRef<Map<String, Long>>() {}, List.of(Map.of("a", 5L)));
    assertThat(items(files.read(path, MAPS))).containsExactly(Map.of("a", 5L));
  }
}
