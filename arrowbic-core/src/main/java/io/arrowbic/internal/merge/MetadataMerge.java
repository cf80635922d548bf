package io.arrowbic.internal.merge;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.arrowbic.internal.data.Extensions;
import io.arrowbic.internal.data.Fields;
import io.arrowbic.internal.text.Json;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Joins the extension metadata of two versions of a class: their fields, constants or variants. */
final class MetadataMerge {
  private MetadataMerge() {}

  /**
   * The metadata for a Field whose children are merged already, or null if the two disagree. Only
   * the built-in types' metadata is understood; any other must be equal.
   */
  static @Nullable String merge(Field merged, String otherMetadata) {
    String metadata = Fields.extensionMetadata(merged);
    if (metadata.equals(otherMetadata)) {
      return metadata;
    }
    try {
      JsonNode own = Json.MAPPER.readTree(metadata);
      JsonNode other = Json.MAPPER.readTree(otherMetadata);
      if (!Fields.extensionName(merged).startsWith(Extensions.CORE)) {
        return own.equals(other) ? metadata : null;
      }
      if (own instanceof ObjectNode kept && other instanceof ObjectNode object) {
        // Either name would pass the values of one class off as the other's.
        if (Extensions.NAMED.contains(Fields.extensionName(merged))
            && !Extensions.className(own).equals(Extensions.className(other))) {
          kept.put(Extensions.CLASS_NAME, "");
        }
        object.remove(Extensions.CLASS_NAME);
      }
      if (!join(own, other)) {
        return null;
      }
      if (own.path("fields") instanceof ArrayNode fields) {
        fields.removeAll();
        for (Field child : merged.getChildren()) {
          fields.addObject().put("name", child.getName()).put("nullable", child.isNullable());
        }
      }
      return own.toString();
    } catch (JsonProcessingException notJson) {
      return null;
    }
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
