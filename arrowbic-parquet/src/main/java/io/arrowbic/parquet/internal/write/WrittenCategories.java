package io.arrowbic.parquet.internal.write;

import io.arrowbic.codec.Chunk;
import io.arrowbic.internal.column.chunk.ChunkView;
import io.arrowbic.parquet.internal.schema.Categories;
import io.arrowbic.parquet.internal.schema.ColumnNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/** Follows the ordered dictionaries of a write. A column keeps its order if they never change. */
final class WrittenCategories {
  private final Schema schema;
  private final Set<Integer> ordered = new HashSet<>();
  private final Map<Integer, Categories> known = new HashMap<>();

  WrittenCategories(Schema schema, ColumnNode root) {
    this.schema = schema;
    for (int i = 0; i < schema.getFields().size(); i++) {
      if (Categories.suit(root.children().get(i), schema.getFields().get(i))) {
        ordered.add(i);
      }
    }
  }

  void add(Chunk batch) {
    for (int column : List.copyOf(ordered)) {
      ChunkView values =
          new ChunkView(schema.getFields().get(column), batch.children().get(column)).values();
      if (!keeps(column, values)) {
        ordered.remove(column);
        known.remove(column);
      }
    }
  }

  private boolean keeps(int column, ChunkView values) {
    long bytes = 0;
    for (int i = 0; i < values.chunk().length() && bytes <= Categories.MAX_BYTES; i++) {
      bytes += Integer.BYTES + (values.isNull(i) ? 0 : values.size(i));
    }
    if (bytes > Categories.MAX_BYTES) {
      return false;
    }
    Categories own = new Categories(List.of(values));
    return own.size() == 0 || known.computeIfAbsent(column, first -> own).sameAs(own);
  }

  /** By column, the categories that hold every value so far. */
  Map<Integer, Categories> known() {
    return Map.copyOf(known);
  }

  /** The schema, in which a top-level column claims an order only if it kept it. */
  Schema schema() {
    List<Field> fields = new ArrayList<>();
    for (Field field : schema.getFields()) {
      fields.add(ordered.contains(fields.size()) ? field : Categories.unordered(field));
    }
    return fields.equals(schema.getFields())
        ? schema
        : new Schema(fields, schema.getCustomMetadata());
  }
}
