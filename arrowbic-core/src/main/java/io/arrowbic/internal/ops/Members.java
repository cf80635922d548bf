package io.arrowbic.internal.ops;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.arrowbic.codec.Buffers;
import io.arrowbic.codec.Chunk;
import io.arrowbic.internal.data.Extensions;
import io.arrowbic.internal.data.Fields;
import io.arrowbic.internal.data.Memory;
import io.arrowbic.internal.kernel.Shape;
import io.arrowbic.internal.kernel.Slices;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Field;

/** Changes the children of a Field, and keeps its extension true. */
final class Members {
  static final String UNNAMED = "Row";

  private Members() {}

  /** Whether this is a struct whose members mean nothing more than their names say. */
  static boolean isRecord(Field field) {
    String extension = Fields.extensionName(field);
    return Shape.of(field) == Shape.STRUCT
        && (extension.isEmpty() || extension.equals(Extensions.DATACLASS));
  }

  /** A struct's children, less the placeholder of a record that has none. */
  static List<Field> of(Field struct) {
    return Extensions.isEmptyRecord(struct) ? List.of() : struct.getChildren();
  }

  /**
   * A record lists its new members, and gets the placeholder if it has none. Any other extension no
   * longer describes the storage.
   */
  static Field with(Field parent, List<Field> children) {
    if (!children.isEmpty() && children.equals(parent.getChildren())) {
      return parent;
    }
    Field changed =
        Fields.withChildren(
            parent, children.isEmpty() ? List.of(Extensions.PLACEHOLDER) : children);
    boolean described = Fields.extensionName(parent).equals(Extensions.DATACLASS);
    if (!described && !children.isEmpty()) {
      return Fields.withoutExtension(changed);
    }
    ObjectNode metadata =
        described && Extensions.metadata(parent) instanceof ObjectNode own
            ? own.deepCopy()
            : Extensions.commonMetadata(Extensions.DATACLASS, UNNAMED);
    Extensions.describeRecord(metadata, changed.getChildren(), children.isEmpty());
    return Fields.withExtension(changed, Extensions.DATACLASS, metadata.toString());
  }

  /**
   * The chunks for the children of a Field that {@link #with} made. They are lent by {@code held}.
   */
  static List<Chunk> chunks(List<Chunk> children, int length, Buffers held, Memory memory) {
    return children.isEmpty()
        ? List.of(held.hold(Slices.nulls(Extensions.PLACEHOLDER, length, memory)))
        : children;
  }

  /** The Field without the name of the class that it was written from. */
  static Field unnamed(Field field) {
    ObjectNode metadata = Extensions.metadata(field).deepCopy();
    return Fields.withExtension(
        field,
        Fields.extensionName(field),
        metadata.put(Extensions.CLASS_NAME, UNNAMED).toString());
  }
}
