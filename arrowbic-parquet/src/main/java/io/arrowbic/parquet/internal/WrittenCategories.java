package io.arrowbic.parquet.internal;

import io.arrowbic.codec.Chunk;
import io.arrowbic.internal.kernel.View;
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

  WrittenCategories(Schema schema, Node root) {
    this.schema = schema;
    for (int i = 0; i < schema.getFields().size(); i++) {
      if (Categories.suit(root.children().get(i), schema.getFields().get(i))) {
        ordered.add(i);
      }
    }
  }

  void add(Chunk batch) {
    for (int column : List.copyOf(ordered)) {
      View values = new View(schema.getFields().get(column), batch.children().get(column)).values();
      if (!keeps(column, values)) {
        ordered.remove(column);
        known.remove(column);
      }
    }
  }

  private boolean keeps(int column, View values) {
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
    return new Schema(fields, schema.getCustomMetadata());
  }
}
