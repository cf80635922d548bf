package io.arrowbic.internal.ops;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.arrowbic.internal.data.Fields;
import io.arrowbic.internal.kernel.Shape;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Field;

/** Changes the children of a Field, and keeps its extension true. */
final class Members {
  private static final String DATACLASS = "arrowbic.core.dataclass";
  private static final ObjectMapper JSON = new ObjectMapper();

  private Members() {}

  /** Whether this is a struct whose members mean nothing more than their names say. */
  static boolean isRecord(Field field) {
    String extension = Fields.extensionName(field);
    return Shape.of(field) == Shape.STRUCT && (extension.isEmpty() || extension.equals(DATACLASS));
  }

  /** A record lists its new members. Any other extension no longer describes the storage. */
  static Field with(Field parent, List<Field> children) {
    if (children.equals(parent.getChildren())) {
      return parent;
    }
    Field changed = Fields.withChildren(parent, children);
    try {
      if (Fields.extensionName(parent).equals(DATACLASS)
          && JSON.readTree(Fields.extensionMetadata(parent)) instanceof ObjectNode metadata) {
        ArrayNode listed = metadata.putArray("fields");
        for (Field child : children) {
          listed.addObject().put("name", child.getName()).put("nullable", child.isNullable());
        }
        return Fields.withExtension(changed, DATACLASS, metadata.toString());
      }
      return Fields.withoutExtension(changed);
    } catch (JsonProcessingException unreadable) {
      return Fields.withoutExtension(changed);
    }
  }
}
