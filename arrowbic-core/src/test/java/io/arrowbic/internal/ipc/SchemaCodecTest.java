package io.arrowbic.internal.ipc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.flatbuffers.FlatBufferBuilder;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.io.Limits;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.Type;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.UnionMode;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SchemaCodecTest {
  private static final Field INT = Fields.nullable("item", new ArrowType.Int(32, true));

  private static Schema again(Limits limits, Field... fields) {
    return SchemaCodec.decode(SchemaCodec.encode(new Schema(List.of(fields))), limits);
  }

  private static byte[] message(FlatBufferBuilder builder, short endianness, int... fields) {
    int schema =
        org.apache.arrow.flatbuf.Schema.createSchema(
            builder, endianness, builder.createVectorOfTables(fields), 0, 0);
    return FramedHeader.encode(builder, MessageHeader.Schema, schema, 0);
  }

  /** A struct that has one table as each of its children, at every level. */
  private static byte[] nested(int levels, int width) {
    FlatBufferBuilder builder = new FlatBufferBuilder();
    int field = INT.getField(builder);
    for (int i = 0; i < levels; i++) {
      int[] children = new int[width];
      Arrays.fill(children, field);
      int type = ArrowType.Struct.INSTANCE.getType(builder);
      field =
          org.apache.arrow.flatbuf.Field.createField(
              builder, 0, true, Type.Struct_, type, 0, builder.createVectorOfTables(children), 0);
    }
    return message(builder, Endianness.Little, field);
  }

  @Test
  void namesAndMetadataStayAsTheyAre() {
    Field uuid =
        Fields.withExtension(
            Fields.nullable("", new ArrowType.FixedSizeBinary(16)), "arrow.uuid", "");
    Field list = Fields.nullable("größe", ArrowType.List.INSTANCE, INT);
    Schema schema = new Schema(List.of(uuid, list, list), Map.of("k", "v"));

    assertThat(SchemaCodec.decode(SchemaCodec.encode(schema), Limits.DEFAULTS)).isEqualTo(schema);
    assertThat(SchemaCodec.decode(schema.serializeAsMessage(), Limits.DEFAULTS)).isEqualTo(schema);
  }

  @Test
  void metadataThatIsNotUtf8DoesNotStopARead() {
    Map<String, String> metadata = Map.of("key@@", "value@@", "text", "größe");
    Schema schema = new Schema(List.of(Fields.withMetadata(INT, metadata)), metadata);
    String message = new String(SchemaCodec.encode(schema), ISO_8859_1);

    Schema read =
        SchemaCodec.decode(message.replace("@@", "\377!").getBytes(ISO_8859_1), Limits.DEFAULTS);

    String mark = (char) 0xDCFF + "!";
    Map<String, String> replaced = Map.of("key" + mark, "value" + mark, "text", "größe");
    assertThat(read.getCustomMetadata()).isEqualTo(replaced);
    assertThat(read.getFields().get(0).getMetadata()).isEqualTo(replaced);
  }

  @Test
  void theOrderOfMetadataDoesNotChangeTheBytes() {
    // These keys have one hash code, so a HashMap keeps them in the order of insertion.
    Map<String, String> first = new LinkedHashMap<>(Map.of("Aa", "1"));
    first.put("BB", "2");
    Map<String, String> second = new LinkedHashMap<>(Map.of("BB", "2"));
    second.put("Aa", "1");
    assertThat(SchemaCodec.encode(new Schema(List.of(INT), first)))
        .isEqualTo(SchemaCodec.encode(new Schema(List.of(INT), second)));
  }

  @Test
  void eachLimitNamesItsSetting() {
    Field deep = Fields.struct("a", List.of(INT));
    assertThat(again(Limits.DEFAULTS.withDepth(2).withColumns(2), deep).getFields())
        .containsExactly(deep);
    assertThatThrownBy(() -> again(Limits.DEFAULTS.withDepth(1), deep))
        .hasMessageContaining("withDepth");
    assertThatThrownBy(() -> again(Limits.DEFAULTS.withColumns(1), deep))
        .hasMessageContaining("withColumns");
    assertThatThrownBy(() -> again(Limits.DEFAULTS.withMetadataBytes(50), deep))
        .hasMessageContaining("withMetadataBytes");
  }

  @Test
  void aSmallMessageCannotExhaustTheStackOrTheHeap() {
    assertThatThrownBy(() -> SchemaCodec.decode(nested(100_000, 1), Limits.DEFAULTS))
        .hasMessageContaining("nesting depth");
    assertThatThrownBy(() -> SchemaCodec.decode(nested(60, 2), Limits.DEFAULTS))
        .hasMessageContaining("number of columns");
  }

  @Test
  void bigEndianDataIsRefused() {
    byte[] message = message(new FlatBufferBuilder(), Endianness.Big);
    assertThatThrownBy(() -> SchemaCodec.decode(message, Limits.DEFAULTS))
        .hasMessageContaining("big-endian");
  }

  @Test
  void anUnpairedSurrogateIsNotReplaced() {
    assertThatThrownBy(() -> again(Limits.DEFAULTS, Fields.withName(INT, "a" + (char) 0xD800)))
        .isInstanceOf(ArrowbicException.class)
        .hasMessageContaining("unpaired surrogate");
  }

  static Stream<Field> impossibleFields() {
    return Stream.of(
        Fields.nullable("x", new ArrowType.Int(24, true)),
        Fields.nullable("x", new ArrowType.Int(32, true), INT),
        Fields.nullable("x", new ArrowType.Time(TimeUnit.NANOSECOND, 32)),
        Fields.nullable("x", new ArrowType.Decimal(10, 0, 32)),
        Fields.nullable("x", new ArrowType.Decimal(10, Integer.MIN_VALUE, 128)),
        Fields.nullable("x", new ArrowType.FixedSizeBinary(-1)),
        Fields.nullable("x", new ArrowType.FixedSizeList(-1), INT),
        Fields.nullable("x", ArrowType.List.INSTANCE),
        Fields.nullable("x", new ArrowType.Map(false), INT),
        Fields.nullable("x", ArrowType.RunEndEncoded.INSTANCE, Fields.struct("e", List.of()), INT),
        Fields.nullable("x", new ArrowType.Union(UnionMode.Dense, new int[] {1, 1}), INT, INT));
  }

  @ParameterizedTest
  @MethodSource("impossibleFields")
  void anImpossibleTypeIsRefusedByItsPath(Field field) {
    byte[] message = new Schema(List.of(Fields.struct("p", List.of(field)))).serializeAsMessage();
    assertThatThrownBy(() -> SchemaCodec.decode(message, Limits.DEFAULTS))
        .isInstanceOf(ArrowbicException.class)
        .hasMessageContaining("Column \"p.x\" has a type that Arrow does not allow");
  }
}
