package io.arrowbic.io;

import static io.arrowbic.series.Series.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.ipc.Ipc;
import io.arrowbic.parquet.Parquet;
import io.arrowbic.series.Series;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;

/** What only another tool's metadata says about the values. */
class ToolValuesTest extends FilesFixture {
  private final Parquet parquet = Parquet.of(arrowbic);

  private Parquet where(Series filter) {
    return parquet.with(ReadOptions.DEFAULTS.withFilter(filter));
  }

  private Parquet only(String... columns) {
    return parquet.with(ReadOptions.DEFAULTS.withColumns(columns));
  }

  @Test
  void aNullCountThatLeavesOutParentsSkipsNothing() {
    assertThat(json(where(col("st.cat").isNull()).read(sample("dictionary-under-null.parquet"))))
        .containsExactly("{'id':0,'st':null}");
  }

  @EachFormat
  void sparksOldCalendarIsUndoneOnceAndOnlyOnce(Format format) throws IOException {
    List<String> modern = json(parquet.read(sample("spark-modern.parquet")));
    assertThat(modern.get(0)).contains("'d':'1000-01-01'", "'ts':'0999-12-31T23:42:30Z'");

    for (String name : List.of("spark-legacy.parquet", "spark-legacy-int96.parquet")) {
      assertThat(json(parquet.read(sample(name)))).isEqualTo(modern);
      assertThat(json(where(col("d").le(LocalDate.of(1000, 1, 1))).read(sample(name))))
          .isEqualTo(modern.subList(0, 1));

      Path copy =
          copy(
              parquet,
              sample(name),
              format.of(arrowbic),
              WriteOptions.DEFAULTS,
              file(format, name));
      try (ItemReader<Object> reader = format.of(arrowbic).reader(copy)) {
        assertThat(reader.schema().getCustomMetadata().keySet())
            .noneMatch(key -> key.contains("legacy"));
      }
      assertThat(json(format.of(arrowbic).read(copy))).isEqualTo(modern);
    }
  }

  @Test
  void sparksInt96IsAnInstantAndStillReadsAsALocalTime() {
    record Local(LocalDateTime ts) {}
    Path path = sample("spark-modern.parquet");
    Path parts =
        copy(only("k", "ts"), path, parquet, WriteOptions.DEFAULTS.withPartitions("k"), directory);

    assertThat(json(parquet.read(parts))).endsWith("{'k':'b','ts':'2024-06-01T10:00:00Z'}");
    LocalDateTime time = LocalDateTime.of(2024, 6, 1, 10, 0);
    assertThat(items(where(col("ts").eq(time)).read(path, Local.class)))
        .containsExactly(new Local(time));
  }

  @EachFormat
  void aNamedRangeIndexIsAColumn(Format format) throws IOException {
    Path path = sample("pandas-range-index.parquet");
    List<String> rows =
        List.of("{'g':'b','v':5,'id':101}", "{'g':'a','v':6,'id':102}", "{'g':'b','v':7,'id':103}");
    assertThat(json(parquet.read(path))).isEqualTo(rows);
    assertThat(json(where(col("id").eq(102)).read(path))).isEqualTo(rows.subList(1, 2));
    assertThat(items(only("id").read(path, long.class))).containsExactly(101L, 102L, 103L);

    ItemFiles files = format.of(arrowbic);
    copy(parquet, path, files, WriteOptions.DEFAULTS.withPartitions("g"), directory);
    assertThat(json(files.read(directory))).containsExactlyInAnyOrderElementsOf(rows);
    try (ItemReader<Object> reader = files.reader(directory)) {
      assertThat(reader.metadata().get("pandas")).contains("\"index_columns\":[\"id\"]");
    }
  }

  @EachFormat
  void aRangeOfAnotherLengthIsStale(Format format) throws IOException {
    String entry =
        "{'columns':[],'index_columns':[{'kind':'range','name':'id','start':9,'stop':4,'step':-3}]}";
    Schema schema =
        new Schema(
            List.of(Fields.nullable("v", INT32)), Map.of("pandas", entry.replace('\'', '"')));
    Path two = foreign(format, "two", schema, Map.of("v", 1), Map.of("v", 2));
    Path one = foreign(format, "one", schema, Map.of("v", 1));

    assertThat(json(format.of(arrowbic).read(two)))
        .containsExactly("{'v':1,'id':9}", "{'v':2,'id':6}");
    assertThat(items(format.of(arrowbic).read(two, int.class))).containsExactly(1, 2);
    assertThat(json(format.of(arrowbic).read(one))).containsExactly("{'v':1}");
    if (format == Format.IPC) {
      InputStream stream = new ByteArrayInputStream(Files.readAllBytes(one));
      assertThatThrownBy(() -> Ipc.of(arrowbic).read(stream))
          .hasMessageContainingAll("\"id\" for 2 rows", "withColumns");
    }
  }

  @Test
  void fastparquetsTimesAreReadAsPandasMeantThem() {
    Path nat = sample("fastparquet-nat.parquet");
    assertThat(json(where(col("v").isNull()).read(nat))).containsExactly("{'id':1,'v':null}");

    record Wait(Duration v) {}
    Path timedelta = sample("fastparquet-timedelta.parquet");
    assertThat(items(parquet.read(timedelta, Wait.class)))
        .containsExactly(new Wait(Duration.ofMinutes(90)), new Wait(Duration.ofDays(3)));
    assertThat(json(parquet.read(timedelta)))
        .containsExactly("{'id':1,'v':'PT1H30M'}", "{'id':2,'v':'PT72H'}");
  }

  @Test
  void anUnreadableColumnStopsOnlyAReadOfIt() {
    record Id(long id) {}
    record Both(long id, BigInteger v) {}
    Path path = sample("polars-int128.parquet");
    assertThat(items(parquet.read(path, Id.class))).containsExactly(new Id(1), new Id(2));
    assertThat(json(only("id").read(path))).containsExactly("{'id':1}", "{'id':2}");

    for (Runnable read :
        List.<Runnable>of(
            () -> parquet.read(path),
            () -> parquet.read(path, Both.class),
            () -> where(col("v").isNull()).read(path, Id.class))) {
      assertThatThrownBy(read::run)
          .hasMessageContainingAll(".v", "int128", "withColumns")
          .hasMessageNotContaining("damaged");
    }
  }

  @EachFormat
  void aConflictStopsOnlyAReadOfItsColumn(Format format) throws IOException {
    foreign(
        format,
        "0",
        List.of(
            Fields.nullable("id", INT32), Fields.nullable("n", INT32), Fields.nullable("x", TEXT)),
        Map.of("id", 0, "n", 1, "x", "a"));
    foreign(
        format,
        "1",
        List.of(
            Fields.nullable("id", INT32), Fields.nullable("n", INT64), Fields.nullable("x", INT32)),
        Map.of("id", 1, "n", 1L << 40, "x", 1));
    ReadOptions ids = ReadOptions.DEFAULTS.withColumns("id");

    assertThat(json(format.of(arrowbic).with(ids).read(directory)))
        .containsExactly("{'id':0}", "{'id':1}");
    assertThat(json(format.of(arrowbic).with(ids.withFilter(col("n").gt(1))).read(directory)))
        .containsExactly("{'id':1}");
    assertThatThrownBy(() -> format.of(arrowbic).with(ids.withColumns("id", "x")).read(directory))
        .hasMessageContaining("column x is utf8");
  }

  @Test
  void aTensorPrintsInItsLogicalOrderAndKeepsToItsUniformShape() {
    assertThat(json(Ipc.of(arrowbic).read(sample("tensor-permuted.arrow"))))
        .containsExactly("{'t':[[0,3],[1,4],[2,5]],'id':1}");

    Field storage =
        Fields.struct(
            "t",
            List.of(
                Fields.nullable("data", ArrowType.List.INSTANCE, Fields.nullable("item", INT32)),
                Fields.nullable(
                    "shape", new ArrowType.FixedSizeList(2), Fields.nullable("item", INT32))));
    Field field =
        Fields.withExtension(
            storage, "arrow.variable_shape_tensor", "{\"uniform_shape\":[null,2]}");
    assertThat(
            json(
                arrowbic.array(field, List.of(new int[][] {{1, 2}}, new int[][] {{1, 2}, {3, 4}}))))
        .hasSize(2);
    assertThatThrownBy(
            () -> json(arrowbic.array(field, Collections.singletonList(new int[][] {{1}, {2}}))))
        .hasMessageContainingAll("row 0", "uniform_shape");
  }

  @Test
  void anIpcFileOfSeveralDictionariesAlsoReadsAsAStream() throws IOException {
    Ipc ipc = Ipc.of(arrowbic);
    Path path =
        copy(
            ipc,
            sample("two-dictionaries.arrows"),
            ipc,
            WriteOptions.DEFAULTS.withBatchRows(2),
            file(Format.IPC, "d"));
    byte[] bytes = Files.readAllBytes(path);

    assertThat(items(ipc.read(path, String.class))).containsExactly("a", "b", "c", "d");
    assertThat(items(ipc.read(new ByteArrayInputStream(bytes, 8, bytes.length - 8), String.class)))
        .containsExactly("a", "b", "c", "d");
    assertThat(tree(directory)).hasSize(1);
  }
}
