package io.arrowbic.io;

import static io.arrowbic.series.Series.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.foreign.FieldMetadata;
import io.arrowbic.internal.util.Json;
import io.arrowbic.parquet.Parquet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An entry is carried over only while it is true. */
class ToolMetadataTest extends FilesFixture {
  private static final String SPARK = "org.apache.spark.sql.parquet.row.metadata";

  private final Parquet parquet = Parquet.of(arrowbic);

  @TempDir Path outputs;

  private static JsonNode entry(ItemFiles files, Path path, String key) {
    try (ItemReader<Object> reader = files.reader(path)) {
      return Json.metadata(reader.schema().getCustomMetadata().getOrDefault(key, ""));
    }
  }

  private JsonNode copied(ItemFiles from, Path source, String key, String... partitions)
      throws IOException {
    Path target = Files.createTempDirectory(outputs, "copy");
    return entry(
        parquet,
        copy(from, source, parquet, WriteOptions.DEFAULTS.withPartitions(partitions), target),
        key);
  }

  private Parquet only(String... columns) {
    return parquet.with(ReadOptions.DEFAULTS.withColumns(columns));
  }

  private Path withEntry(String stem, String key, String entry, Field... columns)
      throws IOException {
    List<Field> fields =
        Stream.concat(Stream.of(Fields.nullable("id", INT32)), Stream.of(columns)).toList();
    return foreign(
        Format.PARQUET,
        stem,
        new Schema(fields, Map.of(key, entry.replace('\'', '"'))),
        Map.of("id", 1));
  }

  @Test
  void aPlainCopyKeepsEveryEntryToTheLetter() throws IOException {
    for (String name :
        List.of("spark-modern.parquet", "pandas-two-widths/0.parquet", "geo-two-boxes/0.parquet")) {
      Path target =
          copy(parquet, sample(name), parquet, WriteOptions.DEFAULTS, file(Format.PARQUET, "copy"));
      try (ItemReader<Object> source = parquet.reader(sample(name));
          ItemReader<Object> copy = parquet.reader(target)) {
        assertThat(copy.metadata()).isNotEmpty().isEqualTo(source.schema().getCustomMetadata());
      }
    }
  }

  @Test
  void pandasIsToldTheMergedType() throws IOException {
    JsonNode entry = copied(parquet, sample("pandas-two-widths"), "pandas");
    assertThat(entry.at("/columns/0/numpy_type").asText()).isEqualTo("Float64");
    assertThat(entry.at("/index_columns")).isEmpty();
  }

  @Test
  void aTypeThatTheWriterWasGivenAnewIsNotCastBack() {
    record Wide(double x) {}
    Path target = directory.resolve("wide");
    try (ItemReader<Object> reader = parquet.reader(sample("pandas-two-widths/0.parquet"))) {
      parquet
          .with(WriteOptions.DEFAULTS.withMetadata(reader.metadata()))
          .write(target, Wide.class, List.of(new Wide(0.1)));
    }
    assertThat(entry(parquet, target, "pandas").toString()).doesNotContainIgnoringCase("float32");
  }

  @Test
  void polarsEnumsAreJoinedInTheirOrders() {
    try (ItemReader<Object> reader = parquet.reader(sample("polars-two-enums"))) {
      assertThat(reader.field().getChildren().get(0).getMetadata())
          .containsEntry("_PL_ENUM_VALUES2", "1;a1;b1;c");
    }
    Function<String, Field> listing =
        values -> Fields.withEntry(Fields.nullable("e", TEXT), "_PL_ENUM_VALUES2", values);
    assertThat(FieldMetadata.merge(listing.apply("3;é;1;z"), listing.apply("1;a3;é;1;m1;z")))
        .containsValue("1;a3;é;1;m1;z");
    assertThat(FieldMetadata.merge(listing.apply("1;a1;b"), listing.apply("1;b1;a"))).isEmpty();
  }

  @Test
  void aBoxHoldsTheRowsOrIsDropped() throws IOException {
    Path boxes = sample("geo-two-boxes");
    assertThat(copied(parquet, boxes, "geo").at("/columns/geometry/bbox"))
        .hasToString("[0,0,50,50]");

    ItemFiles filtered = parquet.with(ReadOptions.DEFAULTS.withFilter(col("id").eq(1)));
    for (JsonNode entry :
        List.of(copied(filtered, boxes, "geo"), copied(parquet, boxes, "geo", "id"))) {
      assertThat(entry.at("/columns/geometry"))
          .hasToString("{\"encoding\":\"WKB\",\"geometry_types\":[\"Point\"]}");
    }
    assertThat(copied(only("id"), boxes, "geo").isMissingNode()).isTrue();
  }

  @Test
  void entriesThatCannotBeTrueTogetherAreAnErrorOnlyWhereTheyAreNeeded() throws IOException {
    Field geometry = Fields.nullable("g", ArrowType.Binary.INSTANCE);
    String geo = "{'primary_column':'g','columns':{'g':{'encoding':'WKB'%s}}}";
    withEntry("geo/0", "geo", geo.formatted(""), geometry);
    withEntry(
        "geo/1", "geo", geo.formatted(",'crs':{'id':{'authority':'EPSG','code':3857}}"), geometry);
    String labels = "{'info':{'features':{'g':{'names':%s,'_type':'ClassLabel'}}}}";
    withEntry(
        "labels/0", "huggingface", labels.formatted("['cat','dog']"), Fields.nullable("g", INT64));
    withEntry(
        "labels/1", "huggingface", labels.formatted("['dog','cat']"), Fields.nullable("g", INT64));
    withEntry("ids/0", "k", "v", Fields.withEntry(geometry, "PARQUET:field_id", "1"));
    withEntry("ids/1", "k", "v", Fields.withEntry(geometry, "PARQUET:field_id", "2"));

    for (var conflict :
        Map.of("geo", "reference systems", "labels", "class labels", "ids", "field ids")
            .entrySet()) {
      Path table = directory.resolve(conflict.getKey());
      assertThatThrownBy(() -> copied(parquet, table, ""))
          .isInstanceOf(ArrowbicException.class)
          .hasMessageContainingAll(conflict.getValue(), "\"g\"", "0.parquet", "1.parquet");
      assertThat(json(parquet.read(table))).hasSize(2);
      assertThat(copied(only("id"), table, "huggingface").toString()).doesNotContain("cat");
    }
  }

  @Test
  void sparksSchemaListsExactlyTheFilesColumns() throws IOException {
    Path path = sample("spark-modern.parquet");
    assertThat(copied(only("ts", "id"), path, SPARK).findValuesAsText("name"))
        .containsExactly("ts", "id");
    assertThat(copied(parquet, path, SPARK, "k").findValuesAsText("name"))
        .containsExactly("id", "d", "ts");

    String interval =
        "{'type':'struct','fields':[{'name':'id','type':'interval year','nullable':true,'metadata':{}}]}";
    withEntry("day=5/0", SPARK, interval);
    assertThat(copied(parquet, directory, SPARK).path("fields").findValuesAsText("type"))
        .containsExactly("interval year", "long");
  }

  @Test
  void avrosSchemaIsCutDownOnlyWhereItStaysWhole() throws IOException {
    String schema =
        "{'type':'record','name':'R','fields':[{'name':'id','type':['null','int']},"
            + "{'name':'a','type':['null',{'type':'enum','name':'E','symbols':['X']}]},{'name':'b','type':['null','E']}]}";
    String key = "parquet.avro.schema";
    Path path =
        withEntry("avro", key, schema, Fields.nullable("a", TEXT), Fields.nullable("b", TEXT));

    assertThat(copied(parquet, path, key).path("fields")).hasSize(3);
    assertThat(copied(only("id", "a"), path, key).path("fields")).hasSize(2);
    assertThat(copied(only("b"), path, key).isMissingNode()).isTrue();
  }

  @EachFormat
  void ofOtherEntriesThoseStayThatAllFilesShare(Format format) throws IOException {
    for (String run : List.of("1", "2")) {
      WriteOptions options = WriteOptions.DEFAULTS.withMetadata(Map.of("owner", "me", "run", run));
      format.of(arrowbic).with(options).write(file(format, run), Row.class, rows(0, 1));
    }
    try (ItemReader<Row> reader = format.of(arrowbic).reader(directory, Row.class)) {
      assertThat(reader.metadata()).isEqualTo(Map.of("owner", "me"));
      assertThat(reader.schema().getCustomMetadata()).containsEntry("run", "1");
    }
  }
}
