package io.arrowbic.internal.column.layout;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.arrowbic.codec.Buffers;
import io.arrowbic.codec.Chunk;
import io.arrowbic.internal.column.chunk.Memory;
import io.arrowbic.internal.column.copy.Chunks;
import io.arrowbic.internal.column.field.Extensions;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.column.field.Shape;
import java.util.List;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/**
 * The Fields of records, whose members are columns that can be chosen, added and dropped. The
 * layout of a file rests on them, so theirs is the one extension that is known below the registry.
 */
public final class RecordFields {
  public static final String EXTENSION = "arrowbic.core.dataclass";

  /** The name of the record for rows that no class was named for. */
  public static final String UNNAMED = "Row";

  /**
   * Parquet has no empty struct, so a record with no fields gets this one, which is always null.
   */
  public static final Field PLACEHOLDER = Fields.nullable("_empty", ArrowType.Bool.INSTANCE);

  private static final String EMPTY = "empty";

  private RecordFields() {}

  /** Whether a Field is that of a record with no fields. */
  public static boolean isEmpty(Field field) {
    return field.getChildren().size() == 1
        && Fields.extensionName(field).equals(EXTENSION)
        && Extensions.metadata(field).path(EMPTY).asBoolean()
        && field.getChildren().get(0).getName().equals(PLACEHOLDER.getName());
  }

  /** Lists a record's columns in its metadata. If it is {@code empty}, that is the placeholder. */
  public static void describe(ObjectNode metadata, List<Field> columns, boolean empty) {
    ArrayNode fields = metadata.putArray("fields");
    columns.forEach(
        column ->
            fields.addObject().put("name", column.getName()).put("nullable", column.isNullable()));
    metadata.remove(EMPTY);
    if (empty) {
      metadata.put(EMPTY, true);
    }
  }

  /** Whether this is a struct whose members mean nothing more than their names say. */
  public static boolean isRecord(Field field) {
    String extension = Fields.extensionName(field);
    return Shape.of(field) == Shape.STRUCT && (extension.isEmpty() || extension.equals(EXTENSION));
  }

  /** A struct's children, less the placeholder of a record that has none. */
  public static List<Field> of(Field struct) {
    return isEmpty(struct) ? List.of() : struct.getChildren();
  }

  /**
   * A record lists its new members, and gets the placeholder if it has none. Any other extension no
   * longer describes the storage.
   */
  public static Field with(Field parent, List<Field> children) {
    if (!children.isEmpty() && children.equals(parent.getChildren())) {
      return parent;
    }
    Field changed =
        Fields.withChildren(parent, children.isEmpty() ? List.of(PLACEHOLDER) : children);
    boolean described = Fields.extensionName(parent).equals(EXTENSION);
    if (!described && !children.isEmpty()) {
      return Fields.withoutExtension(changed);
    }
    ObjectNode metadata =
        described && Extensions.metadata(parent) instanceof ObjectNode own
            ? own.deepCopy()
            : Extensions.commonMetadata(EXTENSION, UNNAMED);
    describe(metadata, changed.getChildren(), children.isEmpty());
    return Fields.withExtension(changed, EXTENSION, metadata.toString());
  }

  /**
   * The chunks for the children of a Field that {@link #with} made. They are lent by {@code held}.
   */
  public static List<Chunk> chunks(List<Chunk> children, int length, Buffers held, Memory memory) {
    return children.isEmpty()
        ? List.of(held.hold(Chunks.nulls(PLACEHOLDER, length, memory)))
        : children;
  }

  /** The Field without the name of the class that it was written from. */
  public static Field unnamed(Field field) {
    ObjectNode metadata = Extensions.metadata(field).deepCopy();
    return Fields.withExtension(
        field,
        Fields.extensionName(field),
        metadata.put(Extensions.CLASS_NAME, UNNAMED).toString());
  }
}
