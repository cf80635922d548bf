package io.arrowbic.recipes.stac;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Streams the items of an array, a FeatureCollection or JSON lines, shaped for a schema. */
final class StacJson {
  // With a key given twice, Jackson would otherwise keep the last value and say nothing.
  private static final ObjectMapper JSON =
      JsonMapper.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();

  private final JsonParser parser;
  private final Field schema;
  private final Consumer<@Nullable Object> output;

  private StacJson(JsonParser parser, Field schema, Consumer<@Nullable Object> output) {
    this.parser = parser;
    this.schema = schema;
    this.output = output;
  }

  static void read(Path file, Field schema, Consumer<@Nullable Object> output) throws IOException {
    try (JsonParser parser = JSON.createParser(Files.newInputStream(file))) {
      if (parser.nextToken() == null) {
        throw new JsonParseException(parser, "The file is empty");
      }
      do {
        new StacJson(parser, schema, output).readValue();
      } while (parser.nextToken() != null);
    }
  }

  private void readValue() throws IOException {
    if (parser.currentToken() == JsonToken.START_ARRAY) {
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        readObject();
      }
    } else {
      readObject();
    }
  }

  /** Reads an item, or the features of a collection one at a time. */
  private void readObject() throws IOException {
    ObjectNode object = JSON.createObjectNode();
    boolean isCollection = false;
    boolean isObject = parser.currentToken() == JsonToken.START_OBJECT;
    while (isObject && parser.nextToken() == JsonToken.FIELD_NAME) {
      String name = parser.currentName();
      if (parser.nextToken() == JsonToken.START_ARRAY && name.equals("features")) {
        isCollection = true;
        readValue();
      } else {
        object.set(name, JSON.readTree(parser));
      }
    }
    boolean isItem = object.path("type").asText().equals("Feature");
    if (isItem == isCollection) {
      throw new JsonParseException(
          parser, "Expected a STAC item, whose \"type\" is \"Feature\", or a FeatureCollection");
    } else if (isItem) {
      output.accept(fit(schema, object));
    }
  }

  /** Parses times, and moves unknown members aside. Arrowbic checks all the rest. */
  private @Nullable Object fit(Field field, JsonNode value) throws JsonParseException {
    ArrowType type = field.getType();
    if (value.isNull()) {
      return null;
    } else if (type instanceof ArrowType.Timestamp) {
      return time(field, value);
    } else if (type instanceof ArrowType.Struct && value instanceof ObjectNode object) {
      return members(field, object);
    } else if (type instanceof ArrowType.List && value.isArray()) {
      List<@Nullable Object> elements = new ArrayList<>();
      for (JsonNode element : value) {
        elements.add(fit(field.getChildren().get(0), element));
      }
      return elements;
    } else if (type instanceof ArrowType.Map && value.isObject()) {
      Field values = field.getChildren().get(0).getChildren().get(1);
      Map<String, @Nullable Object> entries = new LinkedHashMap<>();
      for (Map.Entry<String, JsonNode> entry : value.properties()) {
        entries.put(entry.getKey(), fit(values, entry.getValue()));
      }
      return entries;
    }
    return value;
  }

  private Map<String, @Nullable Object> members(Field struct, ObjectNode rest)
      throws JsonParseException {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    for (Field member : struct.getChildren()) {
      if (!member.getName().equals(StacSchema.EXTRA) && rest.has(member.getName())) {
        Object value = fit(member, rest.get(member.getName()));
        if (!staysJson(member, value)) {
          members.put(member.getName(), value);
          rest.remove(member.getName());
        }
      }
    }
    members.put(StacSchema.EXTRA, rest.isEmpty() ? null : rest);
    return members;
  }

  /**
   * Whether a value is valid STAC that its column cannot hold: a time such as the year 9999, or the
   * band indices that an asset has in STAC 0.9.
   */
  private static boolean staysJson(Field member, @Nullable Object value) {
    if (value instanceof Instant time) {
      return time.isBefore(Instant.EPOCH.plusNanos(Long.MIN_VALUE))
          || time.isAfter(Instant.EPOCH.plusNanos(Long.MAX_VALUE));
    }
    return member.getName().equals("eo:bands")
        && value instanceof List<?> bands
        && bands.stream().anyMatch(band -> band instanceof JsonNode node && node.isInt());
  }

  private Object time(Field field, JsonNode value) throws JsonParseException {
    try {
      // RFC 3339 allows a space in place of the T.
      return OffsetDateTime.parse(value.asText().replace(' ', 'T')).toInstant();
    } catch (DateTimeParseException e) {
      throw new JsonParseException(
          parser,
          "The item's %s is %s; expected a time with an offset, such as \"2024-04-19T09:55:49Z\""
              .formatted(field.getName(), value),
          e);
    }
  }
}
