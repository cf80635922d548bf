package io.arrowbic.internal.ipc;

import com.google.flatbuffers.FlatBufferBuilder;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.failure.Failures;
import io.arrowbic.internal.util.Printable;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.apache.arrow.flatbuf.DictionaryEncoding;
import org.apache.arrow.flatbuf.DictionaryKind;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/** Writes a schema's flatbuffer, with sorted metadata and dictionary ids in order of appearance. */
final class SchemaWriter {
  private static final String CORRECT = "Correct the text.";
  private static final String LEAVE_OUT =
      "Leave the entry out, as reading into a class does for a column's, or store it as text such as Base64.";

  private final FlatBufferBuilder builder;
  private long nextDictionary;

  private SchemaWriter(FlatBufferBuilder builder) {
    this.builder = builder;
  }

  /** Returns the offset of the table. */
  static int write(FlatBufferBuilder builder, Schema schema) {
    SchemaWriter writer = new SchemaWriter(builder);
    int fields = writer.fields(schema.getFields());
    int metadata = writer.metadata(schema.getCustomMetadata(), () -> "the schema");
    return org.apache.arrow.flatbuf.Schema.createSchema(
        builder, Endianness.Little, fields, metadata, 0);
  }

  private int fields(List<Field> fields) {
    int[] offsets = new int[fields.size()];
    for (int i = 0; i < offsets.length; i++) {
      offsets[i] = field(fields.get(i));
    }
    return builder.createVectorOfTables(offsets);
  }

  private int field(Field field) {
    Supplier<String> column = () -> "column " + Printable.value(field.getName());
    var encoding = field.getDictionary();
    int dictionary =
        encoding == null
            ? 0
            : DictionaryEncoding.createDictionaryEncoding(
                builder,
                nextDictionary++,
                encoding.getIndexType().getType(builder),
                encoding.isOrdered(),
                DictionaryKind.DenseArray);
    return org.apache.arrow.flatbuf.Field.createField(
        builder,
        withText(
            () -> builder.createString(field.getName()),
            () -> "The name of " + column.get(),
            CORRECT),
        field.isNullable(),
        field.getType().getTypeID().getFlatbufID(),
        withText(
            () -> field.getType().getType(builder),
            () -> "The time zone of " + column.get(),
            CORRECT),
        dictionary,
        fields(field.getType() instanceof ArrowType.Map ? entries(field) : field.getChildren()),
        metadata(field.getMetadata(), column));
  }

  /** Some writers declare a map's entries or keys nullable, which Arrow's readers refuse. */
  private static List<Field> entries(Field map) {
    Field entry = map.getChildren().get(0);
    List<Field> pair = entry.getChildren();
    return List.of(
        Fields.withChildren(
            Fields.withNullable(entry, false),
            List.of(Fields.withNullable(pair.get(0), false), pair.get(1))));
  }

  private int metadata(Map<String, String> metadata, Supplier<String> owner) {
    if (metadata.isEmpty()) {
      return 0;
    }
    int[] offsets = new int[metadata.size()];
    int i = 0;
    for (Map.Entry<String, String> entry : new TreeMap<>(metadata).entrySet()) {
      offsets[i++] =
          withText(
              () ->
                  KeyValue.createKeyValue(
                      builder,
                      builder.createString(entry.getKey()),
                      builder.createString(entry.getValue())),
              () -> "The metadata " + Printable.value(entry.getKey()) + " of " + owner.get(),
              LEAVE_OUT);
    }
    return builder.createVectorOfTables(offsets);
  }

  private static int withText(IntSupplier write, Supplier<String> what, String remedy) {
    try {
      return write.getAsInt();
    } catch (IllegalArgumentException e) {
      throw Failures.of(
          what.get() + " has an unpaired surrogate, or was read from bytes that are not UTF-8",
          remedy,
          e);
    }
  }
}
