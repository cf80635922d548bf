package io.arrowbic.parquet.internal.read;

import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.column.field.Layouts;
import io.arrowbic.internal.foreign.ValueHints;
import io.arrowbic.internal.util.BoundedCache;
import io.arrowbic.io.Limits;
import io.arrowbic.parquet.internal.pages.ParquetFooter;
import io.arrowbic.parquet.internal.schema.ColumnNode;
import io.arrowbic.parquet.internal.schema.CreatedBy;
import io.arrowbic.parquet.internal.schema.EmbeddedSchema;
import io.arrowbic.parquet.internal.schema.GeoArrow;
import io.arrowbic.parquet.internal.schema.SchemaParser;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/**
 * What a footer says of the columns. Working that out costs more than decoding a small file does,
 * and a service or a directory has the same few again and again, so the small ones are kept.
 *
 * @param stored the columns as Parquet's own types have them
 * @param schema the schema that was written, as far as the footer agrees with it
 * @param root the columns with that schema's Fields
 * @param needsPages whether only the pages can settle the schema: the unit of an INT96, or the
 *     order of a dictionary
 */
record FooterSchema(
    ColumnNode stored,
    Schema schema,
    ColumnNode root,
    boolean needsPages,
    ValueHints hints,
    CreatedBy writer) {
  private static final int MAX_KEPT_BYTES = 32 << 10;
  private static final int ELEMENT_BYTES = 64;
  private static final BoundedCache<Key, FooterSchema> KNOWN = new BoundedCache<>(64);

  private record Key(
      List<SchemaElement> elements, Map<String, String> pairs, String createdBy, Limits limits) {}

  static FooterSchema of(ParquetFooter footer, Limits limits) {
    FileMetaData metadata = footer.metadata();
    Key key =
        new Key(
            metadata.getSchema(),
            footer.pairs(),
            Objects.requireNonNullElse(metadata.getCreated_by(), ""),
            limits);
    GeoArrow.inline(key.elements, key.pairs);
    long size = key.createdBy.length();
    for (SchemaElement element : key.elements) {
      size += ELEMENT_BYTES + element.getName().length();
    }
    for (Map.Entry<String, String> pair : key.pairs.entrySet()) {
      size += pair.getKey().length() + (long) pair.getValue().length();
    }
    // Thrift cannot compare a logical type that it does not know.
    boolean comparable =
        key.elements.stream()
            .allMatch(element -> !element.isSetLogicalType() || element.getLogicalType().isSet());
    return size > MAX_KEPT_BYTES || !comparable
        ? parse(key, metadata)
        : KNOWN.get(key, () -> parse(key, metadata));
  }

  private static FooterSchema parse(Key key, FileMetaData metadata) {
    ColumnNode stored = SchemaParser.parse(key.elements, key.limits);
    ValueHints hints = new ValueHints(key.pairs, key.createdBy, key.elements.get(0).getName());
    Schema written = EmbeddedSchema.restore(stored, key.pairs, key.limits);
    List<Field> columns = written.getFields().stream().map(hints::column).toList();
    boolean needsPages =
        stored.leaves().stream().anyMatch(leaf -> leaf.type() == Type.INT96)
            || columns.stream()
                .anyMatch(
                    column -> column.getDictionary() != null && column.getDictionary().isOrdered());
    return new FooterSchema(
        stored,
        new Schema(columns, written.getCustomMetadata()),
        stored.as(Layouts.plain(Fields.struct("", columns))),
        needsPages,
        hints,
        CreatedBy.of(metadata));
  }
}
