package io.arrowbic.parquet;

import static io.arrowbic.series.Series.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.arrowbic.Arrowbic;
import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.array.Reshape;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.io.ItemFiles;
import io.arrowbic.io.ItemReader;
import io.arrowbic.io.ReadOptions;
import io.arrowbic.io.WriteOptions;
import io.arrowbic.ipc.Ipc;
import io.arrowbic.series.Series;
import io.arrowbic.testing.AllocatorTest;
import io.arrowbic.value.Nested;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The work on columns that reaches into files: series as filters, single leaves, and layouts. */
class ColumnsInFilesTest extends AllocatorTest {
  enum Level {
    LOW,
    HIGH
  }

  record Place(String city) {}

  record Reading(
      int id,
      Double value,
      Level level,
      Instant time,
      OffsetDateTime local,
      BigDecimal cost,
      Place place) {}

  record Entry(String message, List<Integer> ids) {}

  record Asset(String href, String title) {}

  record Scene(int id, Map<String, Asset> assets) {}

  private final Arrowbic arrowbic = Arrowbic.builder().allocator(allocator).build();
  private final Parquet parquet = Parquet.of(arrowbic);
  @TempDir Path directory;

  private Path readings() {
    List<Double> values = Arrays.asList(null, Double.NaN, -0.0, 0.0, 1.0, 2.0);
    Random random = new Random(1);
    List<Reading> items = new ArrayList<>();
    for (int id = 0; id < 120; id++) {
      Instant time = Instant.ofEpochSecond(id);
      items.add(
          new Reading(
              id,
              values.get((id / 10 + (id < 60 ? 0 : random.nextInt(2))) % values.size()),
              Level.values()[id / 30 % 2],
              time,
              time.atOffset(ZoneOffset.ofHours(id % 5)),
              BigDecimal.valueOf(id),
              id < 15 ? null : new Place(id < 30 ? null : "c" + id / 20)));
    }
    Path file = directory.resolve("readings.parquet");
    parquet.with(WriteOptions.DEFAULTS.withBatchRows(10)).write(file, Reading.class, items);
    return file;
  }

  @Test
  void aPathMayStartWithTheItemColumnAlsoWhenAClassIsGiven() {
    Path file = directory.resolve("objects.parquet");
    List<Entry> entries = Arrays.asList(new Entry("ABC", List.of(0)), null);
    parquet.with(WriteOptions.DEFAULTS.withItemColumn("objects")).write(file, Entry.class, entries);
    try (ArrowbicArray<Entry> read = parquet.read(file, Entry.class);
        ArrowbicArray<Entry> other = arrowbic.array(Entry.class, entries);
        ArrowbicArray<Entry> both = read.concat(other);
        ArrowbicArray<Entry> changed = read.replace("objects.message", List.of("x", "y"))) {
      assertThat(both.<String>column("objects.message").toList())
          .containsExactly("ABC", null, "ABC", null);
      assertThat(changed.toList()).containsExactly(new Entry("x", List.of(0)), null);
    }
  }

  @Test
  void aMemberThatLostAllItsColumnsAddsNoneToAMap() {
    Scene scene = new Scene(1, Map.of("a", new Asset("h", null), "b", new Asset(null, null)));
    try (ArrowbicArray<Scene> maps = arrowbic.array(List.of(scene, new Scene(2, Map.of())));
        ArrowbicArray<Object> structs = maps.mapToStruct("assets", List.of("b", "a"));
        ArrowbicArray<Object> lean = structs.dropNullColumns();
        ArrowbicArray<Object> back = lean.structToMap("assets")) {
      assertThat(back.get(0))
          .hasToString("Scene[id=1, assets={b=Asset[href=null], a=Asset[href=h]}]");
    }
  }

  private List<Reading> read(Path path, Series filter) {
    try (ArrowbicArray<Reading> array =
        parquet.with(ReadOptions.DEFAULTS.withFilter(filter)).read(path, Reading.class)) {
      return array.toList();
    }
  }

  @Test
  void aFilterAsAReadOptionGivesWhatFilterDoes() {
    Path file = readings();
    List<Series> conditions =
        List.of(
            col("value").gt(0),
            col("value").eq(0),
            col("value").ne(1),
            col("value").le(Double.NaN),
            col("value").isNull(),
            col("value").isIn(2, null),
            col("level").gt(Level.LOW),
            col("level").eq(Level.LOW).or(col("id").mod(7).eq(0)),
            col("time").lt(Instant.ofEpochSecond(20, 1)),
            col("local").ge(Instant.ofEpochSecond(100)),
            col("cost").gt(99),
            col("place").isNull(),
            col("place.city").isNull(),
            col("place.city").eq("c3"),
            Series.of(Map.of(3, true, 113, true, 114, false)).and(col("id").gt(50)));
    try (ArrowbicArray<Reading> all = parquet.read(file, Reading.class)) {
      for (Series condition : conditions) {
        for (Series series : List.of(condition, condition.not())) {
          try (ArrowbicArray<Reading> expected = all.filter(series)) {
            assertThat(read(file, series)).as(series.toString()).isEqualTo(expected.toList());
          }
        }
      }
    }
  }

  @Test
  void aSelectiveFilterDoesNotReadTheOtherRowGroups() throws IOException {
    Path file = readings();
    List<RowGroup> groups = footer(file).getRow_groups();
    for (RowGroup group : groups.subList(0, groups.size() - 1)) {
      damage(file, group.getColumns().get(0));
    }

    assertThat(read(file, col("id").ge(118))).map(Reading::id).containsExactly(118, 119);
    assertThat(read(file, col("local").gt(Instant.ofEpochSecond(118)))).hasSize(1);
    assertThatThrownBy(() -> read(file, col("id").ge(109))).isInstanceOf(ArrowbicException.class);
  }

  @Test
  void oneLeafIsReadWithoutTheOthers() throws IOException {
    Path file = directory.resolve("objects.parquet");
    List<Entry> entries =
        Arrays.asList(
            new Entry("ABC", List.of(0, 1, 2)),
            new Entry(null, List.of(3, 4, 5)),
            null,
            new Entry("DEF", null));
    parquet.with(WriteOptions.DEFAULTS.withItemColumn("objects")).write(file, Entry.class, entries);
    damage(file, footer(file).getRow_groups().get(0).getColumns().get(1));

    try (ArrowbicArray<Object> one =
        parquet.with(ReadOptions.DEFAULTS.withColumns("objects.message")).read(file)) {
      assertThat(one.column("objects.message").toList()).containsExactly("ABC", null, null, "DEF");
      assertThat(one.nested("message").toList())
          .containsExactly(new Nested<>("ABC"), new Nested<>(null), null, new Nested<>("DEF"));
    }
    assertThatThrownBy(() -> parquet.read(file)).isInstanceOf(ArrowbicException.class);
  }

  private static List<Scene> scenes() {
    List<Scene> scenes = new ArrayList<>();
    IntStream.range(0, 25)
        .forEach(
            id ->
                scenes.add(
                    new Scene(
                        id, Map.of("k" + id / 10, new Asset("h" + id, id == 24 ? "last" : null)))));
    return scenes;
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void filesAreReshapedAsArraysAre(boolean inParquet) {
    ItemFiles files = inParquet ? parquet : Ipc.of(arrowbic);
    Path maps = directory.resolve("maps");
    Path structs = directory.resolve("structs");
    List<Scene> scenes = scenes();
    scenes.add(3, null);
    WriteOptions options =
        WriteOptions.DEFAULTS
            .withBatchRows(4)
            .withItemColumn("scene")
            .withMetadata(Map.of("owner", "me", "pandas", "{}"));
    files.with(options).write(maps, Scene.class, scenes);

    files.reshape(maps, structs, Reshape.mapToStruct("assets"), Reshape.dropNullColumns());
    try (ArrowbicArray<Scene> source = arrowbic.array(scenes);
        ArrowbicArray<Object> wide = source.mapToStruct("assets");
        ArrowbicArray<Object> expected = wide.dropNullColumns();
        ArrowbicArray<Object> actual = files.read(structs)) {
      assertThat(actual.toList().toString()).isEqualTo(expected.toList().toString());
    }

    files.reshape(structs, structs, Reshape.structToMap("assets"));
    try (ItemReader<Scene> back = files.reader(structs, Scene.class)) {
      assertThat(back.metadata()).isEqualTo(Map.of("owner", "me"));
      assertThat(back.stream().toList()).isEqualTo(scenes);
    }
  }

  @Test
  void aFailedReshapeNamesTheRowAndWritesNothing() {
    Path maps = directory.resolve("maps.parquet");
    parquet.with(WriteOptions.DEFAULTS.withBatchRows(4)).write(maps, Scene.class, scenes());

    assertThatThrownBy(
            () ->
                parquet.reshape(
                    maps,
                    directory.resolve("out"),
                    Reshape.mapToStruct("assets", List.of("k0", "k1"))))
        .hasMessageContainingAll("row 20", "\"k2\"");
    assertThat(directory.toFile().list()).containsExactly("maps.parquet");
  }

  @Test
  void parquetShowsAMapInOneLayoutAndAPlainGroupInTheOther() throws IOException {
    Path maps = directory.resolve("maps.parquet");
    Path structs = directory.resolve("structs.parquet");
    parquet.write(maps, Scene.class, scenes());
    parquet.reshape(maps, structs, Reshape.mapToStruct("assets"));

    assertThat(footer(maps).getSchema().get(2).getConverted_type()).isEqualTo(ConvertedType.MAP);
    SchemaElement group = footer(structs).getSchema().get(2);
    assertThat(group.getName()).isEqualTo("assets");
    assertThat(group.getNum_children()).isEqualTo(3);
    assertThat(group.isSetConverted_type() || group.isSetLogicalType()).isFalse();
  }

  private static FileMetaData footer(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    int length = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(bytes.length - 8);
    return Util.readFileMetaData(
        new ByteArrayInputStream(bytes, bytes.length - 8 - length, length));
  }

  /** Alters the last byte of a column chunk, so that reading it fails its checksum. */
  private static void damage(Path file, ColumnChunk column) throws IOException {
    ColumnMetaData chunk = column.getMeta_data();
    long start =
        chunk.isSetDictionary_page_offset()
            ? chunk.getDictionary_page_offset()
            : chunk.getData_page_offset();
    byte[] bytes = Files.readAllBytes(file);
    bytes[(int) (start + chunk.getTotal_compressed_size() - 1)] ^= 1;
    Files.write(file, bytes);
  }
}
