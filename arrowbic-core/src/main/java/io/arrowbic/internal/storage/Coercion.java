package io.arrowbic.internal.storage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BinaryNode;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.lang.Boxes;
import io.arrowbic.internal.reflect.EnumNames;
import io.arrowbic.internal.text.Json;
import io.arrowbic.internal.text.Printable;
import io.arrowbic.value.ItemType;
import io.arrowbic.value.Tensor;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a loosely typed value into the class that a column's codec takes, or refuses it. */
public final class Coercion {
  private Coercion() {}

  /** Converts with no loss. Text becomes a time or a UUID, but never a number or a boolean. */
  @SuppressWarnings("JavaUtilDate")
  public static Object convert(Object given, ItemType type) {
    Class<?> box = Boxes.box(type.raw());
    if (box == JsonNode.class) {
      return given instanceof String text
          ? JsonNodes.parse(text)
          : given instanceof JsonNode ? given : Json.MAPPER.valueToTree(given);
    }
    Object value = given instanceof JsonNode node ? scalar(node, box) : given;
    if (box == Tensor.class && value instanceof Tensor<?> tensor) {
      return tensor(tensor, type.argument(0));
    } else if (box.isInstance(value)) {
      return value;
    } else if (Numbers.isNumber(box) && Numbers.isNumber(value.getClass())) {
      return Numbers.convert(value, box);
    } else if (box == String.class && value instanceof Enum<?> constant) {
      return EnumNames.of(constant);
    } else if (box == String.class
        && (value instanceof CharSequence || value instanceof Character)) {
      return value.toString();
    } else if (value instanceof String text
        && !Numbers.isNumber(box)
        && box != Boolean.class
        && canParse(box)) {
      return parse(text, box);
    } else if (box == Instant.class && value instanceof OffsetDateTime time) {
      return time.toInstant();
    } else if (box == Instant.class && value instanceof ZonedDateTime time) {
      return time.toInstant();
    } else if (box == Instant.class
        && value instanceof Date date
        && date.getClass() == Date.class) {
      return date.toInstant();
    } else if (box == Tensor.class && value.getClass().isArray()) {
      return Tensor.from(type.argument(0).raw(), value);
    }
    throw wrongKind(given, box == Void.class ? "only nulls" : "values of " + type.boxed());
  }

  private static Tensor<?> tensor(Tensor<?> tensor, ItemType element) {
    if (tensor.elementType() == element.raw()) {
      return tensor;
    }
    Object flat = tensor.toFlatArray();
    Object[] converted = (Object[]) Array.newInstance(element.raw(), tensor.size());
    Arrays.setAll(
        converted, i -> Array.get(flat, i) == null ? null : convert(Array.get(flat, i), element));
    return Tensor.of(element.raw(), converted, tensor.shape());
  }

  public static MappingException wrongKind(Object value, String expected) {
    return new MappingException(
        "the value "
            + Printable.value(value)
            + " ("
            + value.getClass().getSimpleName()
            + ") does not suit a column that takes "
            + expected,
        "Give a value of the column's type.");
  }

  public static boolean canParse(Class<?> box) {
    return box == String.class
        || box == Boolean.class
        || box.isEnum()
        || Numbers.isNumber(box)
        || TextForms.classes().contains(box)
        || List.of(
                Instant.class,
                LocalDate.class,
                LocalDateTime.class,
                OffsetDateTime.class,
                ZonedDateTime.class,
                Duration.class)
            .contains(box);
  }

  /** The value that some text spells, as Java prints it. A space may stand for a time's T. */
  public static Object parse(String text, Class<?> box) {
    if (TextForms.classes().contains(box)) {
      return TextForms.parse(box, text);
    }
    Object value;
    try {
      value = Numbers.isNumber(box) ? number(text, box) : other(text, box);
    } catch (DateTimeException | NumberFormatException e) {
      throw TextForms.unparsable(text, box, e);
    }
    if (value == null) {
      throw TextForms.unparsable(text, box, null);
    }
    return value;
  }

  private static @Nullable Object number(String text, Class<?> box) {
    if (box == Character.class) {
      return text.length() == 1 ? text.charAt(0) : null;
    }
    boolean special = List.of("NaN", "Infinity", "-Infinity", "-0.0").contains(text);
    return Numbers.convert(special ? (Object) Double.valueOf(text) : new BigDecimal(text), box);
  }

  private static @Nullable Object other(String text, Class<?> box) {
    String iso = text.replace(' ', 'T');
    if (box == String.class) {
      return text;
    } else if (box == Boolean.class) {
      return (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"))
          ? Boolean.valueOf(text)
          : null;
    } else if (box == Instant.class) {
      return OffsetDateTime.parse(iso).toInstant();
    } else if (box == LocalDateTime.class) {
      return LocalDateTime.parse(iso);
    } else if (box == OffsetDateTime.class) {
      return OffsetDateTime.parse(iso);
    } else if (box == ZonedDateTime.class) {
      return ZonedDateTime.parse(iso);
    } else if (box == LocalDate.class) {
      return LocalDate.parse(text);
    } else if (box == Duration.class) {
      return Duration.parse(text);
    }
    return box.isEnum() ? EnumNames.constants(box).get(text) : null;
  }

  private static Object scalar(JsonNode node, Class<?> box) {
    if (node.isTextual()) {
      return node.textValue();
    } else if (node instanceof BinaryNode binary) {
      return binary.binaryValue();
    } else if (node.isBoolean()) {
      return node.booleanValue();
    } else if (node.isDouble() && box == Float.class) {
      // JSON holds digits, and the double only stands for them.
      return parse(node.asText(), box);
    }
    return node.isNumber() ? node.numberValue() : node;
  }
}
