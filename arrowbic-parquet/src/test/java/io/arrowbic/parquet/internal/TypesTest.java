package io.arrowbic.parquet.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.codec.Chunk;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.column.copy.Chunks;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.column.field.TypeNames;
import io.arrowbic.io.Compression;
import io.arrowbic.parquet.internal.read.ParquetFile;
import io.arrowbic.parquet.internal.schema.EmbeddedSchema;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.UnionMode;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TypesTest extends EngineFixture {
  @ParameterizedTest
  @EnumSource(Compression.class)
  void everyTypeComesBackWithAnEqualSchema(Compression compression) throws IOException {
    assertThat(read(writeEveryType(compression))).isEqualTo(Table.of(everyType()));
  }

  @Test
  void zeroRowsKeepTheSchema() throws IOException {
    Schema schema = Table.of(everyType()).schema();
    assertThat(read(write(schema, Compression.ZSTD, sink -> {})))
        .isEqualTo(new Table(schema, List.of()));
  }

  @Test
  void pyarrowsFileReadsAsItWasWritten() throws IOException {
    Table theirs = read(resource("every-type.parquet"));
    try (ParquetFile ours = open(writeEveryType(Compression.ZSTD))) {
      List<Field> common = ours.schema().getFields().subList(0, theirs.schema().getFields().size());
      Schema projection = new Schema(common, ours.schema().getCustomMetadata());
      assertThat(theirs).isEqualTo(Table.of(ours.scan(part(ours, projection), group -> true)));
    }
  }

  @Test
  void withNoArrowSchemaParquetsOwnTypesDecide() throws IOException {
    Path bare = withFooter(writeEveryType(Compression.ZSTD), FileMetaData::unsetKey_value_metadata);
    assertThat(read(bare).schema().getFields().stream().map(TypeNames::of))
        .contains(
            "null",
            "float16",
            "uint8",
            "uint64",
            "timestamp[ms, UTC]",
            "timestamp[us]",
            "time[ns]",
            "decimal(60, 1)",
            "map<utf8, int64>",
            "arrow.uuid (fixed_size_binary[16])",
            "arrow.json (utf8)");
  }

  @Test
  void convertedTypesAloneAreUnderstood() throws IOException {
    Path old =
        withFooter(
            resource("every-type.parquet"),
            footer -> {
              footer.unsetKey_value_metadata();
              footer.getSchema().forEach(SchemaElement::unsetLogicalType);
            });
    assertThat(read(old).schema().getFields().stream().map(TypeNames::of))
        .contains(
            "uint32", "int16", "date32", "timestamp[ms, UTC]", "decimal(38, 1)", "list<utf8>");
  }

  @Test
  void otherReadersGetAPlainListWhereAFixedSizeListHadANull() throws IOException {
    Path seenByOthers =
        withFooter(
            writeEveryType(Compression.ZSTD),
            footer ->
                footer
                    .getKey_value_metadata()
                    .removeIf(pair -> pair.getKey().startsWith("arrowbic:")));
    List<String> types =
        read(seenByOthers).schema().getFields().stream().map(TypeNames::of).toList();
    assertThat(types).containsOnlyOnce("fixed_size_list[2]<int32>");
    assertThat(types).noneMatch(type -> type.contains("tensor") || type.contains("list_view"));
  }

  @Test
  void aStaleArrowSchemaCountsOnlyWhereItAgrees() throws IOException {
    Field stale = Fields.withExtension(Fields.nullable("n", ArrowType.Utf8.INSTANCE), "acme.x", "");
    Path path =
        withFooter(
            writeNumbers(Fields.nullable("n", INT64), 1L),
            footer ->
                footer.setKey_value_metadata(
                    EmbeddedSchema.pairs(new Schema(List.of(stale)), List.of(stale))));
    assertThat(read(path).schema().getFields()).containsExactly(Fields.nullable("n", INT64));
  }

  @Test
  void aRebuiltDictionaryClaimsNoOrderAndIsCutToFitItsIndex() throws IOException {
    DictionaryEncoding narrow = new DictionaryEncoding(0, true, new ArrowType.Int(8, true));
    Field encoded = new Field("n", new FieldType(true, INT64, narrow), null);
    Path plain =
        writeNumbers(
            Fields.nullable("n", INT64), LongStream.range(0, 1000).boxed().toArray(Long[]::new));
    Table table =
        read(
            withFooter(
                plain,
                footer ->
                    footer.setKey_value_metadata(
                        EmbeddedSchema.pairs(new Schema(List.of(encoded)), List.of(encoded)))));
    assertThat(table.rows()).isEqualTo(read(plain).rows());
    assertThat(table.schema().getFields().get(0).getDictionary().isOrdered()).isFalse();
  }

  @Test
  void decimalsOfEveryPrecisionHaveTheWidthThatDatasetWrites() throws IOException {
    for (int precision = 1; precision <= 76; precision++) {
      Field field =
          Fields.nullable("d", new ArrowType.Decimal(precision, 0, precision > 38 ? 256 : 128));
      try (ArrowbicArray<Object> back = parquet.read(writeNumbers(field, -9L, 7L));
          ArrowbicArray<Object> column = back.column("d")) {
        assertThat(column.toList()).containsExactly(new BigDecimal(-9), new BigDecimal(7));
      }
    }
  }

  @Test
  void typesThatParquetLacksAreRefusedByColumnBeforeAnyByte() {
    Map.of(
            new ArrowType.Interval(IntervalUnit.MONTH_DAY_NANO),
            "interval[month_day_nano]",
            new ArrowType.Union(UnionMode.Dense, new int[0]),
            "union",
            new ArrowType.Decimal(5, -2, 128),
            "decimal(5, -2)",
            new ArrowType.FixedSizeBinary(0),
            "fixed_size_binary[0]",
            ArrowType.Struct.INSTANCE,
            "no fields")
        .forEach(
            (type, name) -> {
              Schema schema =
                  new Schema(List.of(Fields.struct("s", List.of(Fields.nullable("x", type)))));
              ByteArrayOutputStream out = new ByteArrayOutputStream();
              assertThatThrownBy(() -> sink(Channels.newChannel(out), schema, Compression.ZSTD))
                  .isInstanceOf(ArrowbicException.class)
                  .hasMessageContainingAll("\"s.x\"", name, "IPC");
              assertThat(out.size()).isZero();
            });
  }

  @Test
  void nestingIsWrittenOnlyAsDeeplyAsItCanBeRead() throws IOException {
    assertNestsUpTo(49, ArrowType.List.INSTANCE);
    assertNestsUpTo(62, ArrowType.Struct.INSTANCE);
  }

  private void assertNestsUpTo(int levels, ArrowType container) throws IOException {
    Field field = Fields.nullable("c", INT32);
    for (int i = 0; i < levels; i++) {
      field = Fields.nullable("c", container, field);
    }
    Schema deepest = new Schema(List.of(field));
    try (Chunk batch = Chunk.struct(1, List.of(Chunks.nulls(field, 1, memory)))) {
      assertThat(read(write(deepest, Compression.ZSTD, sink -> sink.write(batch))).rows())
          .hasSize(1);
    }
    Schema deeper = new Schema(List.of(Fields.nullable("c", container, field)));
    assertThatThrownBy(() -> write(deeper, Compression.ZSTD, sink -> {}))
        .hasMessageContaining("nested more deeply");
  }

  @Test
  void aValueThatParquetWouldAlterIsRefusedWithItsRow() {
    assertRefused(
        Fields.nullable("x", new ArrowType.Timestamp(TimeUnit.SECOND, null)), Long.MAX_VALUE);
    assertRefused(Fields.nullable("x", new ArrowType.Date(DateUnit.MILLISECOND)), 1L);
    assertRefused(Fields.nullable("x", new ArrowType.Decimal(2, 0, 128)), 1000L);
    assertRefused(Fields.required("x", INT32), null);
  }

  private void assertRefused(Field field, Long value) {
    Long[] values = new Long[40_000];
    Arrays.fill(values, 0L);
    values[39_000] = value;
    assertThatThrownBy(() -> writeNumbers(field, values))
        .isInstanceOf(MappingException.class)
        .hasMessageStartingWith("Cannot write x at row 39000");
  }
}
