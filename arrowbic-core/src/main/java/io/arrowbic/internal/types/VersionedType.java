package io.arrowbic.internal.types;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.arrowbic.internal.column.field.Extensions;
import io.arrowbic.internal.column.layout.RecordFields;
import io.arrowbic.registry.ArrowbicType;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** A type whose metadata lists the fields, constants or variants of one version of a class. */
abstract class VersionedType extends ArrowbicType {
  VersionedType(String name) {
    super(name);
  }

  @Override
  public final @Nullable JsonNode mergeMetadata(Field merged, JsonNode first, JsonNode second) {
    if (!(first instanceof ObjectNode own) || !(second instanceof ObjectNode other)) {
      return super.mergeMetadata(merged, first, second);
    }
    if ((own.has(Extensions.CROSSED_NAMES) || other.has(Extensions.CROSSED_NAMES))
        && own.has(Extensions.ANNOTATED_NAMES) != other.has(Extensions.ANNOTATED_NAMES)) {
      return null;
    }
    // Either name would pass the values of one class off as the other's.
    if (!Extensions.className(own).equals(Extensions.className(other))) {
      own.put(Extensions.CLASS_NAME, "");
    }
    other.remove(Extensions.CLASS_NAME);
    if (!join(own, other)) {
      return null;
    } else if (own.has("fields")) {
      RecordFields.describe(own, merged.getChildren(), RecordFields.isEmpty(merged));
    }
    return own;
  }

  /** Adds to {@code own} the members and elements that only {@code other} has. */
  private static boolean join(JsonNode own, JsonNode other) {
    if (own instanceof ObjectNode object && other.isObject()) {
      for (Map.Entry<String, JsonNode> member : other.properties()) {
        JsonNode present = object.putIfAbsent(member.getKey(), member.getValue());
        if (present != null && !join(present, member.getValue())) {
          return false;
        }
      }
      return true;
    }
    if (own instanceof ArrayNode array && other.isArray()) {
      Map<JsonNode, JsonNode> byName = new LinkedHashMap<>();
      for (JsonNode element : array.addAll((ArrayNode) other)) {
        byName.putIfAbsent(element.has("name") ? element.get("name") : element, element);
      }
      array.removeAll().addAll(byName.values());
      return true;
    }
    return own.equals(other);
  }
}
