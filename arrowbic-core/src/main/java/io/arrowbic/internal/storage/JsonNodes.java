package io.arrowbic.internal.storage;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import com.fasterxml.jackson.databind.JsonNode;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.text.Json;
import java.io.IOException;
import java.math.BigDecimal;

/** Converts between Jackson's trees and JSON text, with no digit lost. */
public final class JsonNodes {
  private JsonNodes() {}

  public static String format(JsonNode node) {
    try {
      String text = Json.MAPPER.writeValueAsString(node);
      check(node);
      return text;
    } catch (JsonProcessingException e) {
      throw new MappingException(
          "the tree cannot be written (" + e.getOriginalMessage() + ")",
          "Store it as a String.",
          e);
    }
  }

  /** Jackson would write each of these as a string or a null, and read that back. */
  private static void check(JsonNode node) {
    if (node.isBinary()
        || node.isPojo()
        || node.isMissingNode()
        || ((node.isDouble() || node.isFloat()) && !Double.isFinite(node.doubleValue()))) {
      throw new MappingException(
          "the tree holds a " + node.getClass().getSimpleName() + " that JSON has no value for",
          "Replace NaN, infinite, binary, POJO and missing nodes, for instance with text.");
    }
    node.forEach(JsonNodes::check);
  }

  public static JsonNode parse(String text) {
    try (JsonParser parser = new ExactParser(Json.MAPPER.createParser(text))) {
      JsonNode node = Json.MAPPER.readTree(parser);
      if (node != null) {
        return node;
      }
      throw TextForms.unparsable(text, JsonNode.class, null);
    } catch (IOException | NumberFormatException e) {
      throw TextForms.unparsable(text, JsonNode.class, e);
    }
  }

  /** Has a fraction read as a double, as Jackson does, unless that would drop a digit. */
  private static final class ExactParser extends JsonParserDelegate {
    ExactParser(JsonParser parser) {
      super(parser);
    }

    @Override
    public NumberTypeFP getNumberTypeFP() throws IOException {
      String text = getText();
      double near = Double.parseDouble(text);
      BigDecimal exact = new BigDecimal(text);
      return Double.isFinite(near)
              && BigDecimal.valueOf(near).compareTo(exact) == 0
              && exact.scale() <= Math.max(1, BigDecimal.valueOf(near).scale())
          ? NumberTypeFP.DOUBLE64
          : NumberTypeFP.BIG_DECIMAL;
    }
  }
}
