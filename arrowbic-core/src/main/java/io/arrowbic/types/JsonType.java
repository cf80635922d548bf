package io.arrowbic.types;

import com.fasterxml.jackson.databind.JsonNode;
import io.arrowbic.codec.Codec;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.data.Extensions;
import io.arrowbic.internal.storage.JsonNodes;
import io.arrowbic.internal.storage.Texts;
import io.arrowbic.internal.text.Printable;
import io.arrowbic.registry.ArrowbicType;
import io.arrowbic.registry.BindContext;
import io.arrowbic.registry.RegenerationContext;
import io.arrowbic.value.ItemType;
import java.util.List;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Jackson's {@code JsonNode} and its subclasses, as JSON text. */
final class JsonType extends ArrowbicType {
  JsonType() {
    super(Extensions.JSON);
  }

  @Override
  public boolean supports(ItemType type) {
    return JsonNode.class.isAssignableFrom(type.raw());
  }

  @Override
  public Codec<?> bind(ItemType type, BindContext context) {
    Field field = context.field(ArrowType.Utf8.INSTANCE, List.of());
    if (!Texts.isText(field) && !Texts.isBinary(field)) {
      throw context.mismatch();
    }
    return Texts.codec(field).<JsonNode>map(JsonNodes::format, text -> parse(text, type.raw()));
  }

  private static JsonNode parse(String text, Class<?> declared) {
    JsonNode node = JsonNodes.parse(text);
    if (!declared.isInstance(node)) {
      throw new MappingException(
          Printable.value(text) + " is not JSON of the kind " + declared.getSimpleName(),
          "Declare the field as JsonNode.");
    }
    return node;
  }

  @Override
  public @Nullable ItemType regenerate(
      Field field, JsonNode metadata, RegenerationContext context) {
    return Texts.isText(field) ? ItemType.of(JsonNode.class) : null;
  }
}
