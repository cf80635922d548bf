package io.arrowbic.recipes.stac;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.arrowbic.Arrowbic;
import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.parquet.Parquet;
import io.arrowbic.testing.AllocatorTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StacToParquetTest extends AllocatorTest {
  private static final String FIRST =
      """
      {"type": "Feature", "id": "one", "geometry": {"type": "Point", "coordinates": [1.5, 2]}, \
      "properties": {"datetime": "2024-04-19T11:00:00+02:00", "eo:cloud_cover": 3, "acme:run": 7}, \
      "assets": {"red": {"href": "one/red.tif", "eo:bands": [{"name": "B4"}]}, \
      "a.b": {"href": "one/ab.txt", "extra": true}}}\
      """;
  private static final String SECOND =
      """
      {"type": "Feature", "id": "two", "geometry": null, "properties": {"datetime": null}, \
      "assets": {"nir": {"href": "two/nir.tif"}, "red": {"href": "two/red.tif"}}}\
      """;

  private final Arrowbic arrowbic = Arrowbic.builder().allocator(allocator).build();
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[%s, %s]",
        "%s\n%s\n",
        "\ufeff%s\r\n\r\n%s\r\n",
        "{\"features\": [%s, %s], \"type\": \"FeatureCollection\", \"links\": []}"
      })
  void assetsBecomeColumnsWhateverHoldsTheItems(String container) throws IOException {
    try (ArrowbicArray<Object> items = convert(container.formatted(FIRST, SECOND), "eo", "sar")) {
      assertThat(names(items.column("assets").field())).containsExactly("red", "a.b", "nir");
      assertThat(items.column("assets.red.href").toList())
          .isEqualTo(List.of("one/red.tif", "two/red.tif"));
      assertThat(items.column("assets.nir.href"))
          .map(String::valueOf)
          .containsExactly("null", "two/nir.tif");
      assertThat(items.column("assets.red.eo:bands.name").get(0)).isEqualTo(List.of("B4"));
      assertThat(items.column("properties.datetime").get(0))
          .isEqualTo(Instant.parse("2024-04-19T09:00:00Z"));
      assertThat(names(items.column("properties").field()))
          .containsExactly("datetime", "eo:cloud_cover", "extra");
    }
  }

  @Test
  void whatTheSchemaLacksIsKeptAsJson() throws IOException {
    try (ArrowbicArray<Object> items = convert(FIRST, "proj")) {
      assertThat(items.column("properties.extra").get(0))
          .hasToString("{\"eo:cloud_cover\":3,\"acme:run\":7}");
      assertThat(items.column(List.of("assets", "a.b", "extra")).get(0))
          .hasToString("{\"extra\":true}");
      assertThat(items.column("geometry").get(0))
          .hasToString("{\"type\":\"Point\",\"coordinates\":[1.5,2]}");
    }
  }

  @Test
  void validValuesThatNoColumnHoldsAreKeptAsJson() throws IOException {
    String item =
        FIRST
            .replace("\"acme:run\": 7", "\"end_datetime\": \"9999-12-31T23:59:59Z\"")
            .replace("[{\"name\": \"B4\"}]", "[0, 1]");
    try (ArrowbicArray<Object> items = convert(item, "eo")) {
      assertThat(items.column("properties.extra").get(0))
          .hasToString("{\"end_datetime\":\"9999-12-31T23:59:59Z\"}");
      assertThat(items.column("assets.red.extra").get(0)).hasToString("{\"eo:bands\":[0,1]}");
    }
  }

  @Test
  void itemsWithNoAssetsAndNoItemsAtAllGiveAFile() throws IOException {
    String bare = "{\"type\": \"Feature\", \"id\": \"x\", \"properties\": {}, \"assets\": {}}";
    try (ArrowbicArray<Object> one = convert(bare, "eo");
        ArrowbicArray<Object> none = convert("[]", "eo")) {
      assertThat(one.column("id").toList()).isEqualTo(List.of("x"));
      assertThat(none).isEmpty();
    }
  }

  @Test
  void badInputIsNamedAndLeavesNoFile() {
    assertThatThrownBy(() -> convert(SECOND + FIRST.replace(": 3,", ": \"low\","), "eo"))
        .hasMessageContainingAll("eo:cloud_cover", "row 1");
    assertThatThrownBy(() -> convert(FIRST.replace("+02:00", ""), "eo"))
        .hasMessageContainingAll("datetime", "offset");
    assertThatThrownBy(() -> convert(SECOND.replace("nir\"", "red\""), "eo"))
        .hasMessageContainingAll("Duplicate", "red");
    assertThatThrownBy(() -> convert("{\"type\": \"Catalog\"}", "eo"))
        .hasMessageContaining("Expected a STAC item");
    assertThatThrownBy(() -> convert(FIRST, "radar")).hasMessageContaining("raster, sar");
    assertThat(directory.resolve("items.parquet")).doesNotExist();
  }

  private ArrowbicArray<Object> convert(String json, String... extensions) throws IOException {
    Path source = Files.writeString(directory.resolve("items.json"), json);
    Path target = directory.resolve("items.parquet");
    StacToParquet.convert(arrowbic, source, target, List.of(extensions));
    return Parquet.of(arrowbic).read(target);
  }

  private static List<String> names(Field struct) {
    return struct.getChildren().stream().map(Field::getName).toList();
  }
}
