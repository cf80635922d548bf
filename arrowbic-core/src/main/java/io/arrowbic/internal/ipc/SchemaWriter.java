package io.arrowbic.internal.ipc;

import com.google.flatbuffers.FlatBufferBuilder;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.data.Fields;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.arrow.flatbuf.DictionaryEncoding;
import org.apache.arrow.flatbuf.DictionaryKind;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/** Writes a schema's flatbuffer, with sorted metadata and dictionary ids in order of appearance. */
final class SchemaWriter {
  private final FlatBufferBuilder builder;
  private long nextDictionary;

  private SchemaWriter(FlatBufferBuilder builder) {
    this.builder = builder;
  }

  /** Returns the offset of the table. */
  static int write(FlatBufferBuilder builder, Schema schema) {
    SchemaWriter writer = new SchemaWriter(builder);
    try {
      int fields = writer.fields(schema.getFields());
      int metadata = writer.metadata(schema.getCustomMetadata());
      return org.apache.arrow.flatbuf.Schema.createSchema(
          builder, Endianness.Little, fields, metadata, 0);
    } catch (IllegalArgumentException e) {
      throw new ArrowbicException(
          "A column name or metadata entry has an unpaired surrogate, which UTF-8 cannot hold.\n"
              + "Correct the text.",
          e);
    }
  }

  private int fields(List<Field> fields) {
    int[] offsets = new int[fields.size()];
    for (int i = 0; i < offsets.length; i++) {
      offsets[i] = field(fields.get(i));
    }
    return builder.createVectorOfTables(offsets);
  }

  private int field(Field field) {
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
        builder.createString(field.getName()),
        field.isNullable(),
        field.getType().getTypeID().getFlatbufID(),
        field.getType().getType(builder),
        dictionary,
        fields(field.getType() instanceof ArrowType.Map ? entries(field) : field.getChildren()),
        metadata(field.getMetadata()));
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

  private int metadata(Map<String, String> metadata) {
    if (metadata.isEmpty()) {
      return 0;
    }
    int[] offsets = new int[metadata.size()];
    int i = 0;
    for (Map.Entry<String, String> entry : new TreeMap<>(metadata).entrySet()) {
      offsets[i++] =
          KeyValue.createKeyValue(
              builder,
              builder.createString(entry.getKey()),
              builder.createString(entry.getValue()));
    }
    return builder.createVectorOfTables(offsets);
  }
}
