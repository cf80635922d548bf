package io.arrowbic.internal.ipc;

import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.column.field.TypeNames;
import io.arrowbic.internal.column.field.TypeRules;
import io.arrowbic.internal.failure.Failures;
import io.arrowbic.internal.util.ForeignText;
import io.arrowbic.internal.util.Printable;
import io.arrowbic.io.Limits;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;
import org.apache.arrow.flatbuf.Union;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.UnionMode;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Reads a schema's flatbuffer. Arrow's own reader recurses without bound, renames list children,
 * consults the global extension registry and refuses narrow decimals.
 */
final class SchemaReader {
  private static final int STRING_OVERHEAD = 16;

  private final Limits limits;
  private int fieldCount;
  // Tables may share a string, so a small flatbuffer can stand for any amount of text.
  private long textLeft;

  private SchemaReader(Limits limits, int size) {
    this.limits = limits;
    this.textLeft = 16L * size + (16 << 20);
  }

  static Schema read(org.apache.arrow.flatbuf.Schema flat, Limits limits) {
    SchemaReader reader = new SchemaReader(limits, flat.getByteBuffer().limit());
    Schema schema = IpcFailures.parsing("the schema", () -> reader.schema(flat));
    schema.getFields().forEach(TypeRules::check);
    return schema;
  }

  private Schema schema(org.apache.arrow.flatbuf.Schema flat) {
    if (flat.endianness() != Endianness.Little) {
      throw Failures.of(
          "The Arrow data is big-endian, and only little-endian data can be read",
          "Read it with pyarrow on a little-endian machine, and write it again.");
    }
    return new Schema(
        fields(flat.fieldsLength(), flat::fields, 1),
        metadata(flat.customMetadataLength(), flat::customMetadata));
  }

  private List<Field> fields(int count, IntFunction<org.apache.arrow.flatbuf.Field> at, int depth) {
    if (count < 0) {
      throw IpcFailures.damaged("the schema has a negative number of fields");
    }
    if (count > 0 && depth > limits.depth()) {
      throw Failures.pastLimit("The schema's nesting depth", limits.depth(), "withDepth");
    }
    if (count > limits.columns() - fieldCount) {
      throw Failures.pastLimit("The schema's number of columns", limits.columns(), "withColumns");
    }
    fieldCount += count;
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      fields.add(field(at.apply(i), depth));
    }
    return fields;
  }

  private Field field(org.apache.arrow.flatbuf.Field flat, int depth) {
    String name = text(flat.name());
    List<Field> children = fields(flat.childrenLength(), flat::children, depth + 1);
    ArrowType type = type(flat, name, children.size());
    // Polars has these, though Arrow does not.
    boolean wide = type instanceof ArrowType.Int integer && integer.getBitWidth() == 128;
    Field field =
        new Field(
            name,
            new FieldType(
                flat.nullable(),
                wide ? new ArrowType.FixedSizeBinary(16) : type,
                dictionary(flat.dictionary()),
                metadata(flat.customMetadataLength(), flat::customMetadata)),
            children);
    return wide ? Fields.unreadable(field, TypeNames.of(type)) : field;
  }

  private ArrowType type(org.apache.arrow.flatbuf.Field flat, String name, int children) {
    byte id = flat.typeType();
    if (id <= Type.NONE || id > Type.LargeListView || flat.type(new Int()) == null) {
      throw Failures.of(
          "Column " + Printable.value(name) + " has an unknown Arrow type, number " + id,
          "The input is damaged, or newer than this reader; write it with another type.");
    }
    return switch (id) {
      case Type.Decimal -> {
        Decimal decimal = (Decimal) flat.type(new Decimal());
        yield new ArrowType.Decimal(decimal.precision(), decimal.scale(), decimal.bitWidth());
      }
      case Type.Timestamp -> {
        Timestamp timestamp = (Timestamp) flat.type(new Timestamp());
        String zone = text(timestamp.timezone());
        yield new ArrowType.Timestamp(
            TimeUnit.fromFlatbufID(timestamp.unit()), zone.isEmpty() ? null : zone);
      }
      case Type.Union -> {
        Union union = (Union) flat.type(new Union());
        int ids = union.typeIdsLength();
        if (ids != 0 && ids != children) {
          throw IpcFailures.damaged("union " + Printable.value(name) + " has the wrong type ids");
        }
        yield new ArrowType.Union(
            UnionMode.fromFlatbufID(union.mode()),
            IntStream.range(0, children).map(i -> ids == 0 ? i : union.typeIds(i)).toArray());
      }
      default -> ArrowType.getTypeForField(flat);
    };
  }

  private static @Nullable DictionaryEncoding dictionary(
      org.apache.arrow.flatbuf.@Nullable DictionaryEncoding flat) {
    if (flat == null) {
      return null;
    }
    Int index = flat.indexType();
    return new DictionaryEncoding(
        flat.id(),
        flat.isOrdered(),
        index == null
            ? new ArrowType.Int(32, true)
            : new ArrowType.Int(index.bitWidth(), index.isSigned()));
  }

  private Map<String, String> metadata(int count, IntFunction<KeyValue> at) {
    Map<String, String> metadata = new HashMap<>();
    for (int i = 0; i < count; i++) {
      KeyValue entry = at.apply(i);
      metadata.put(entryText(entry.keyAsByteBuffer()), entryText(entry.valueAsByteBuffer()));
    }
    return metadata;
  }

  /** pyarrow allows any bytes here, and the accessors that give a String refuse all but UTF-8. */
  private String entryText(@Nullable ByteBuffer stored) {
    return text(stored == null ? null : ForeignText.decode(stored));
  }

  private String text(@Nullable String stored) {
    String text = stored == null ? "" : stored;
    textLeft -= text.length() + STRING_OVERHEAD;
    if (textLeft < 0) {
      throw IpcFailures.damaged("the schema repeats far more text than it holds");
    }
    return text;
  }
}
