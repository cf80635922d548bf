package io.arrowbic.io;

import static io.arrowbic.internal.column.field.Fields.nullable;
import static io.arrowbic.internal.column.field.Fields.required;
import static io.arrowbic.series.Series.col;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.arrowbic.annotation.Column;
import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.ipc.Ipc;
import io.arrowbic.series.Series;
import io.arrowbic.value.TypeRef;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;

class ForeignFilesTest extends FilesFixture {
  private static final AtomicBoolean LOADED = new AtomicBoolean();

  static final class Trap {
    static {
      LOADED.set(true);
    }

    private Trap() {}
  }

  enum OldColor {
    RED,
    GREEN
  }

  record OldPaint(OldColor color) {}

  enum Color {
    GREEN,
    BLUE,
    RED
  }

  record Paint(Color color) {}

  record Keyed(int someId) {}

  @EachFormat
  void enumConstantsGoByName(Format format) throws IOException {
    Path path = file(format, "paints");
    format
        .of(arrowbic)
        .write(
            path,
            OldPaint.class,
            List.of(new OldPaint(OldColor.RED), new OldPaint(OldColor.GREEN)));

    assertThat(items(format.of(arrowbic).read(path, Paint.class)))
        .containsExactly(new Paint(Color.RED), new Paint(Color.GREEN));
  }

  @EachFormat
  void columnsMatchHoweverTheyAreSpelled(Format format) throws IOException {
    for (String name : List.of("some_id", "Some ID")) {
      Path path = foreign(format, name, List.of(nullable(name, INT64)), Map.of(name, 7));
      try (ArrowbicArray<Keyed> array = format.of(arrowbic).read(path, Keyed.class)) {
        assertThat(array.toList()).containsExactly(new Keyed(7));
        assertThat(array.field().getChildren()).containsExactly(required("someId", INT32));
      }
    }
  }

  @EachFormat
  void aValueThatDoesNotFitNamesItsFileAndRow(Format format) throws IOException {
    List<Field> columns = List.of(nullable("someId", INT64));
    Map<String, Integer> good = Map.of("someId", 1);
    for (Path path :
        List.of(
            foreign(format, "null", columns, good, good, Map.of()),
            foreign(format, "large", columns, good, good, Map.of("someId", 1L << 31)))) {
      assertThatThrownBy(() -> format.of(arrowbic).read(path, Keyed.class))
          .hasMessageStartingWith("Cannot read Keyed.someId at row 2 in " + path);
      assertThatThrownBy(() -> items(format.of(arrowbic).reader(path, Keyed.class)))
          .hasMessageStartingWith("Cannot read Keyed.someId at row 2 in " + path);
    }
  }

  @EachFormat
  void aMapsChildrenGoByPosition(Format format) throws IOException {
    record Counts(Map<String, Integer> counts) {}
    Field entries =
        required(
            "pairs", ArrowType.Struct.INSTANCE, required("value", TEXT), nullable("key", INT32));
    Path path =
        foreign(
            format,
            "map",
            List.of(nullable("counts", new ArrowType.Map(false), entries)),
            Map.of("counts", Map.of("a", 1)));

    assertThat(items(format.of(arrowbic).read(path, Counts.class)))
        .containsExactly(new Counts(Map.of("a", 1)));
  }

  @Test
  void offsetsNeedNotStartAtZero() throws IOException {
    record Sliced(String text, List<Integer> numbers) {}
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Schema schema =
        new Schema(
            List.of(
                nullable("text", TEXT),
                nullable("numbers", ArrowType.List.INSTANCE, nullable("item", INT32))));
    try (VectorSchemaRoot root = VectorSchemaRoot.create(schema, allocator);
        ArrowStreamWriter writer = new ArrowStreamWriter(root, null, bytes)) {
      root.allocateNew();
      ((VarCharVector) root.getVector(0)).setSafe(0, "xab".getBytes(UTF_8));
      ListVector lists = (ListVector) root.getVector(1);
      lists.startNewValue(0);
      IntStream.range(0, 3).forEach(i -> ((IntVector) lists.getDataVector()).setSafe(i, i));
      lists.endValue(0, 3);
      root.setRowCount(1);
      root.getFieldVectors().forEach(vector -> vector.getOffsetBuffer().setInt(0, 1));
      writer.writeBatch();
    }

    assertThat(items(Ipc.of(arrowbic).fromBytes(bytes.toByteArray(), Sliced.class)))
        .containsExactly(new Sliced("ab", List.of(1, 2)));
  }

  @EachFormat
  void eachBatchMayHaveItsOwnDictionary(Format format) throws IOException {
    Field letters =
        new Field(
            "data", new FieldType(true, TEXT, new DictionaryEncoding(0, false, null)), List.of());
    Path path = directory.resolve("letters.arrows");
    try (ItemWriter<Object> writer =
        format.of(arrowbic).with(WriteOptions.DEFAULTS.withBatchRows(2)).writer(path, letters)) {
      try (ArrowbicArray<Object> first = arrowbic.array(letters, List.of("A"))) {
        writer.writeAll(first);
      }
      writer.writeAll(List.of("B", "C"));
      writer.commit();
    }

    assertThat(items(format.of(arrowbic).read(path, String.class))).containsExactly("A", "B", "C");
  }

  @EachFormat
  void aUuidNeedsNoMetadataKey(Format format) throws IOException {
    Field id =
        Fields.withMetadata(
            nullable("id", new ArrowType.FixedSizeBinary(16)),
            Map.of(Fields.EXTENSION_NAME, "arrow.uuid"));
    UUID value = new UUID(1, 2);
    Path path = foreign(format, "ids", List.of(id), Map.of("id", value));

    assertThat(items(format.of(arrowbic).read(path, UUID.class))).containsExactly(value);
    assertThat(items(format.of(arrowbic).read(path))).hasToString("[Row[id=" + value + "]]");
  }

  @EachFormat
  void aClassThatAFileNamesIsNeverLoaded(Format format) throws IOException {
    Field item =
        Fields.withExtension(
            Fields.struct("data", List.of(nullable("id", INT32))),
            "arrowbic.core.dataclass",
            "{\"item_pyclass_name\": \""
                + Trap.class.getName()
                + "\", \"fields\": [{\"name\": \"id\"}]}");
    Path path = foreign(format, "trap", List.of(item), Map.of("data", Map.of("id", 1)));

    assertThat(items(format.of(arrowbic).read(path))).singleElement().isInstanceOf(Record.class);
    assertThat(LOADED).isFalse();
  }

  @EachFormat
  void anyNamesAndAnyNumberOfColumnsAreWrittenBack(Format format) throws IOException {
    List<String> odd = List.of("class", "a.b", "a;b", "1st", "toString", "größe", "");
    for (List<String> names :
        List.of(odd, IntStream.range(0, 300).mapToObj(i -> "c" + i).toList())) {
      Map<String, Integer> row = new HashMap<>();
      names.forEach(name -> row.put(name, row.size()));
      List<Field> columns = names.stream().map(name -> nullable(name, INT32)).toList();
      Path path = foreign(format, "in" + names.size(), columns, row);
      Path copy = file(format, "out" + names.size());
      try (ArrowbicArray<Object> again = arrowbic.array(items(format.of(arrowbic).read(path)))) {
        format.of(arrowbic).write(copy, again);
      }

      try (ItemReader<Map<String, Integer>> reader =
          format.of(arrowbic).reader(copy, new TypeRef<Map<String, Integer>>() {})) {
        assertThat(reader.schema().getFields()).isEqualTo(columns);
        assertThat(items(reader)).containsExactly(row);
      }
    }
  }

  @EachFormat
  void aWrongFileIsNamedWithWhatItIs(Format format) throws IOException {
    Format other = format == Format.IPC ? Format.PARQUET : Format.IPC;
    format.of(arrowbic).write(directory.resolve("whole"), Row.class, rows(0, 100));
    other.of(arrowbic).write(directory.resolve("other"), Row.class, rows(0, 100));
    byte[] whole = Files.readAllBytes(directory.resolve("whole"));
    Files.write(directory.resolve("half"), Arrays.copyOf(whole, whole.length / 2));
    Files.writeString(directory.resolve("table"), "id,name\n1,a\n");
    Files.createFile(directory.resolve("nothing"));

    Map.of(
            "half",
            "truncated",
            "table",
            "CSV",
            "nothing",
            "empty",
            "missing",
            "no such file",
            "other",
            other == Format.IPC ? "an Arrow IPC file" : "a Parquet file")
        .forEach(
            (name, cause) ->
                assertThatThrownBy(() -> format.of(arrowbic).read(directory.resolve(name)))
                    .isInstanceOf(ArrowbicException.class)
                    .hasMessageStartingWith("Cannot read " + directory.resolve(name) + ": ")
                    .hasMessageContaining(cause));
  }

  @Test
  void ourStreamCutAtAnyByteIsAnError() {
    Ipc ipc = Ipc.of(arrowbic).with(WriteOptions.DEFAULTS.withBatchRows(2));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ipc.write(out, Row.class, rows(0, 5));
    byte[] whole = out.toByteArray();

    assertThat(items(ipc.read(new ByteArrayInputStream(whole), Row.class))).isEqualTo(rows(0, 5));
    for (int size = 0; size < whole.length; size++) {
      byte[] cut = Arrays.copyOf(whole, size);
      assertThatThrownBy(() -> ipc.fromBytes(cut, Row.class)).isInstanceOf(ArrowbicException.class);
      assertThatThrownBy(() -> items(ipc.reader(new ByteArrayInputStream(cut), Row.class)))
          .isInstanceOf(ArrowbicException.class);
    }
  }

  @EachFormat
  void aLimitCanBeChanged(Format format) throws IOException {
    Path path = file(format, "rows");
    format.of(arrowbic).write(path, Row.class, rows(0, 1));
    ReadOptions narrow = ReadOptions.DEFAULTS.withLimits(Limits.DEFAULTS.withColumns(1));

    assertThatThrownBy(() -> format.of(arrowbic).with(narrow).read(path))
        .hasMessageContainingAll(path.toString(), "withColumns");
  }

  @EachFormat
  void pathsMayHoldSpacesAndSigns(Format format) throws IOException {
    Path path = file(format, "a b/50%25 #1?/x+y");
    format.of(arrowbic).write(path, Row.class, rows(0, 2));

    assertThat(items(format.of(arrowbic).read(path, Row.class))).isEqualTo(rows(0, 2));
    assertThat(items(format.of(arrowbic).read(directory, Row.class))).isEqualTo(rows(0, 2));
  }

  @EachFormat
  void metadataThatIsNotUtf8IsReadButNeverWrittenAltered(Format format) throws IOException {
    ItemFiles files = format.of(arrowbic);
    Path path = file(format, "in");
    files
        .with(WriteOptions.DEFAULTS.withMetadata(Map.of("blob", "<@@>", "text", "\uFFFD")))
        .write(path, Row.class, rows(0, 2));
    Files.writeString(
        path, Files.readString(path, ISO_8859_1).replace("<@@>", "<\377!>"), ISO_8859_1);
    Path copy = file(format, "out");

    try (ItemReader<Row> reader = files.reader(path, Row.class)) {
      Map<String, String> metadata = new HashMap<>(reader.metadata());
      assertThat(items(reader)).isEqualTo(rows(0, 2));
      assertThatThrownBy(
              () ->
                  files.with(WriteOptions.DEFAULTS.withMetadata(metadata)).writer(copy, Row.class))
          .hasMessageContainingAll("\"blob\"", "not UTF-8", "Leave the entry out");
      metadata.remove("blob");
      files.with(WriteOptions.DEFAULTS.withMetadata(metadata)).write(copy, Row.class, rows(0, 2));
    }
  }

  @EachFormat
  void aNameWithAnUnpairedSurrogateIsRefused(Format format) throws IOException {
    Field item = Fields.struct("", List.of(Fields.nullable("a" + (char) 0xD800, TEXT)));
    Path path = file(format, "out");

    assertThatThrownBy(() -> format.of(arrowbic).writer(path, item))
        .hasMessageContainingAll("The name of column \"a\\ud800\"", "unpaired surrogate");
    assertThat(tree(directory)).isEmpty();
  }

  @Test
  void aTimePastTheRangeOfJavaIsNamedAndCanBeFilteredOut() throws IOException {
    record Local(@Column(unit = ChronoUnit.SECONDS) LocalDateTime time) {}
    record Universal(@Column(unit = ChronoUnit.SECONDS) Instant time) {}
    LocalDateTime noon = LocalDateTime.of(2020, 1, 1, 12, 0);
    Instant instant = noon.toInstant(ZoneOffset.UTC);

    assertPastRange(Local.class, new Local(noon), col("time").le(noon));
    assertPastRange(Universal.class, new Universal(instant), col("time").le(instant));
  }

  private void assertPastRange(Class<?> type, Object item, Series filter) throws IOException {
    Schema schema = arrowbic.schema(type);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (VectorSchemaRoot root = VectorSchemaRoot.create(schema, allocator);
        ArrowStreamWriter writer = new ArrowStreamWriter(root, null, out)) {
      TimeStampVector times = (TimeStampVector) root.getVector(0);
      times.setSafe(0, 1_577_880_000);
      times.setSafe(1, Long.MAX_VALUE);
      root.setRowCount(2);
      writer.writeBatch();
    }
    Ipc ipc = Ipc.of(arrowbic);

    assertThatThrownBy(() -> items(ipc.fromBytes(out.toByteArray(), type)))
        .hasMessageContainingAll(".time at row 1", "past the range of java.time", "withFilter");
    assertThat(
            items(
                ipc.with(ReadOptions.DEFAULTS.withFilter(filter))
                    .fromBytes(out.toByteArray(), type)))
        .isEqualTo(List.of(item));
  }
}
