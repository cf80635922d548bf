package io.arrowbic.internal.util;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;

/** The library's one JSON factory and mapper. */
public final class Json {
  /**
   * It reads any string that could be written, and prints the shortest digits of a double on every
   * JDK.
   */
  public static final JsonFactory FACTORY =
      JsonFactory.builder()
          .streamReadConstraints(anyLength())
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .build();

  private Json() {}

  private static StreamReadConstraints anyLength() {
    StreamReadConstraints.Builder limits =
        StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE);
    try {
      limits.getClass().getMethod("maxNameLength", int.class).invoke(limits, Integer.MAX_VALUE);
    } catch (ReflectiveOperationException e) {
      // Jackson 2.15 has neither this method nor a limit on names.
    }
    return limits.build();
  }

  /** Making a mapper takes a fifth of a second, which a read of metadata alone is spared. */
  private static final class Holder {
    static final ObjectMapper MAPPER =
        JsonMapper.builder(FACTORY.rebuild().build())
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();
  }

  public static ObjectMapper mapper() {
    return Holder.MAPPER;
  }

  /** Metadata that another writer may have filled with anything: a missing node if not JSON. */
  public static JsonNode metadata(String text) {
    try {
      return parse(text);
    } catch (IOException e) {
      return MissingNode.getInstance();
    }
  }

  /** All of a text; a missing node if it is empty. */
  public static JsonNode parse(String text) throws IOException {
    if (text.isEmpty()) {
      return MissingNode.getInstance();
    }
    try (JsonParser parser = FACTORY.createParser(text)) {
      JsonNode node = parser.nextToken() == null ? MissingNode.getInstance() : node(parser);
      if (parser.nextToken() != null) {
        throw new JsonParseException(parser, "More follows the value");
      }
      return node;
    }
  }

  private static JsonNode node(JsonParser parser) throws IOException {
    JsonNodeFactory nodes = JsonNodeFactory.instance;
    return switch (parser.currentToken()) {
      case START_OBJECT -> {
        ObjectNode object = nodes.objectNode();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
          parser.nextToken();
          object.set(name, node(parser));
        }
        yield object;
      }
      case START_ARRAY -> {
        ArrayNode array = nodes.arrayNode();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          array.add(node(parser));
        }
        yield array;
      }
      case VALUE_STRING -> nodes.textNode(parser.getText());
      case VALUE_NUMBER_INT ->
          switch (parser.getNumberType()) {
            case INT -> nodes.numberNode(parser.getIntValue());
            case LONG -> nodes.numberNode(parser.getLongValue());
            default -> nodes.numberNode(parser.getBigIntegerValue());
          };
      case VALUE_NUMBER_FLOAT -> nodes.numberNode(parser.getDoubleValue());
      case VALUE_TRUE, VALUE_FALSE -> nodes.booleanNode(parser.getBooleanValue());
      default -> nodes.nullNode();
    };
  }
}
