package io.arrowbic.internal.codec.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.arrowbic.internal.codec.nested.PairMap;
import io.arrowbic.internal.util.Json;
import io.arrowbic.internal.util.Printable;
import io.arrowbic.value.Tensor;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.PeriodDuration;
import org.jspecify.annotations.Nullable;

/** Writes the values of a {@code Binder.forPlainValues} binding as JSON. */
public final class JsonValues {
  private static final int MAX_PLAIN_SCALE = 100;

  private JsonValues() {}

  /** A generator whose output no terminal acts on. Closing it leaves the writer open. */
  public static JsonGenerator generator(Writer out) throws IOException {
    return Json.FACTORY
        .createGenerator(out)
        .setCharacterEscapes(new ControlEscapes())
        .setRootValueSeparator(null)
        .disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
        .disable(JsonGenerator.Feature.AUTO_CLOSE_JSON_CONTENT)
        .disable(JsonGenerator.Feature.FLUSH_PASSED_TO_STREAM);
  }

  /** The JSON of a value, but with no quotes around a lone string. */
  public static String text(@Nullable Object value) {
    if (value instanceof String string) {
      return string;
    }
    StringWriter text = new StringWriter();
    try (JsonGenerator out = generator(text)) {
      write(value, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    String json = text.toString();
    return json.startsWith("\"") ? json.substring(1, json.length() - 1) : json;
  }

  /**
   * What stands for a value in JSON: null, a string, a boolean, a finite number, bytes, a tree, or
   * a map or a list of more values. Text and trees are both made from this.
   */
  private static @Nullable Object form(@Nullable Object value) {
    if (value instanceof String || value instanceof Boolean || value instanceof WideRow) {
      return value;
    } else if (value instanceof Number number) {
      boolean floating = number instanceof Double || number instanceof Float;
      return floating && !Double.isFinite(number.doubleValue()) ? number.toString() : number;
    } else if (value instanceof Instant time) {
      return IsoText.of(time);
    } else if (value instanceof PairMap<?, ?> pairs) {
      return pairs.entrySet().stream()
          .map(entry -> Arrays.asList(entry.getKey(), entry.getValue()))
          .toList();
    } else if (value instanceof Tensor<?> tensor) {
      return tensor.rank() == 0 ? form(tensor.get()) : tensor.unstack();
    } else if (value instanceof PeriodDuration interval) {
      return interval.getPeriod() + interval.getDuration().toString().substring(1);
    }
    return value == null
            || value instanceof Map
            || value instanceof List
            || value instanceof byte[]
            || value instanceof JsonNode
        ? value
        : value.toString();
  }

  public static void write(@Nullable Object given, JsonGenerator out) throws IOException {
    Object value = form(given);
    if (value == null) {
      out.writeNull();
    } else if (value instanceof String text) {
      out.writeString(text);
    } else if (value instanceof Number number) {
      writeNumber(number, out);
    } else if (value instanceof Boolean flag) {
      out.writeBoolean(flag);
    } else if (value instanceof WideRow row) {
      out.writeStartObject();
      for (int i = 0; i < row.size(); i++) {
        SerializableString name = row.layout().jsonNames().get(i);
        if (name instanceof ControlName) {
          out.writeFieldName(name.getValue());
        } else {
          out.writeFieldName(name);
        }
        write(row.cell(i), out);
      }
      out.writeEndObject();
    } else if (value instanceof Map<?, ?> map) {
      out.writeStartObject();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        out.writeFieldName(entry.getKey().toString());
        write(entry.getValue(), out);
      }
      out.writeEndObject();
    } else if (value instanceof List<?> list) {
      out.writeStartArray();
      for (Object element : list) {
        write(element, out);
      }
      out.writeEndArray();
    } else if (value instanceof byte[] bytes) {
      out.writeBinary(bytes);
    } else {
      Json.mapper().writeTree(out, (JsonNode) value);
    }
  }

  /** The same JSON as a tree. Numbers keep their class, and binary is a binary node. */
  public static JsonNode node(@Nullable Object given) {
    JsonNodeFactory nodes = JsonNodeFactory.instance;
    Object value = form(given);
    if (value instanceof Map<?, ?> map) {
      ObjectNode object = nodes.objectNode();
      map.forEach((key, member) -> object.set(key.toString(), node(member)));
      return object;
    } else if (value instanceof List<?> list) {
      return nodes.arrayNode(list.size()).addAll(list.stream().map(JsonValues::node).toList());
    } else if (value instanceof byte[] bytes) {
      return nodes.binaryNode(bytes);
    }
    return value instanceof JsonNode node ? node : JsonNodes.MODEL.leaf(value);
  }

  /**
   * A name that is quoted once for all rows, unless it needs escapes that Jackson would leave out
   * of that.
   */
  static SerializableString name(String name) {
    return Printable.line(name).equals(name) ? new SerializedString(name) : new ControlName(name);
  }

  private static final class ControlName extends SerializedString {
    private static final long serialVersionUID = 1;

    ControlName(String name) {
      super(name);
    }
  }

  private static void writeNumber(Number number, JsonGenerator out) throws IOException {
    if (number instanceof Long || number instanceof Integer) {
      out.writeNumber(number.longValue());
    } else if (number instanceof Double value) {
      out.writeNumber(value);
    } else if (number instanceof Float value) {
      out.writeNumber(value);
    } else if (number instanceof BigDecimal decimal
        && Math.abs(decimal.scale()) <= MAX_PLAIN_SCALE) {
      out.writeNumber(decimal.toPlainString());
    } else {
      out.writeNumber(number.toString());
    }
  }

  /** JSON itself escapes only the first 32 characters. */
  private static final class ControlEscapes extends CharacterEscapes {
    private static final long serialVersionUID = 1;
    private final int[] ascii = standardAsciiEscapesForJSON();

    ControlEscapes() {
      ascii[0x7f] = ESCAPE_STANDARD;
    }

    @Override
    public int[] getEscapeCodesForAscii() {
      return ascii;
    }

    @Override
    public @Nullable SerializableString getEscapeSequence(int c) {
      return !Character.isSurrogate((char) c) && Printable.isControl(c)
          ? new SerializedString("\\u%04x".formatted(c))
          : null;
    }
  }
}
