package io.arrowbic.internal.binding;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BinaryNode;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.codec.json.JsonNodes;
import io.arrowbic.internal.codec.leaf.ExactNumbers;
import io.arrowbic.internal.codec.leaf.TextForms;
import io.arrowbic.internal.reflect.EnumNames;
import io.arrowbic.internal.util.Boxes;
import io.arrowbic.internal.util.Json;
import io.arrowbic.internal.util.Printable;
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
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The table of what a value may be turned into with no loss: for loosely typed input, defaults,
 * partition names and the operands of a series alike.
 */
public final class Conversions {
  /** The classes that mean what a simpler one does. */
  @SuppressWarnings("JavaUtilDate")
  private static final List<Simpler<?>> SIMPLER =
      List.of(
          new Simpler<>(CharSequence.class, CharSequence::toString),
          new Simpler<>(Character.class, String::valueOf),
          new Simpler<>(Enum.class, EnumNames::of),
          new Simpler<>(OffsetDateTime.class, OffsetDateTime::toInstant),
          new Simpler<>(ZonedDateTime.class, ZonedDateTime::toInstant),
          // A subclass, such as java.sql.Date, means something else.
          new Simpler<>(
              Date.class, date -> date.getClass() == Date.class ? date.toInstant() : date));

  /** The classes that text spells, apart from numbers, enums and those of {@link TextForms}. */
  private static final Map<Class<?>, Function<String, @Nullable Object>> PARSERS =
      Map.of(
          String.class, text -> text,
          Boolean.class, text -> text.matches("(?i)true|false") ? Boolean.valueOf(text) : null,
          Instant.class, Conversions::instant,
          LocalDateTime.class, text -> LocalDateTime.parse(iso(text)),
          OffsetDateTime.class, text -> OffsetDateTime.parse(iso(text)),
          ZonedDateTime.class, text -> ZonedDateTime.parse(iso(text)),
          LocalDate.class, LocalDate::parse,
          Duration.class, Duration::parse);

  private record Simpler<V>(Class<V> type, Function<V, Object> conversion) {
    Object apply(Object value) {
      return conversion.apply(type.cast(value));
    }
  }

  private Conversions() {}

  /** A value in the simplest class that means the same, which may be its own. */
  public static Object simplest(Object value) {
    for (Simpler<?> row : SIMPLER) {
      if (row.type.isInstance(value)) {
        return row.apply(value);
      }
    }
    return value;
  }

  /** The first and the last year of Instant have ten digits, and no other class has them. */
  private static Instant instant(String text) {
    return text.indexOf('-', 1) > 10
        ? Instant.parse(iso(text))
        : OffsetDateTime.parse(iso(text)).toInstant();
  }

  private static String iso(String time) {
    return time.replace(' ', 'T');
  }

  /** Converts with no loss. Text becomes a time or a UUID, but never a number or a boolean. */
  public static Object convert(Object given, ItemType type) {
    Class<?> box = Boxes.box(type.raw());
    if (box == JsonNode.class) {
      return given instanceof String text
          ? JsonNodes.parse(text)
          : given instanceof JsonNode ? given : Json.mapper().valueToTree(given);
    }
    Object value = given instanceof JsonNode node ? scalar(node, box) : given;
    if (box == Tensor.class && value instanceof Tensor<?> tensor) {
      return tensor(tensor, type.argument(0));
    } else if (box.isInstance(value)) {
      return value;
    } else if (ExactNumbers.isNumber(box) && ExactNumbers.isNumber(value.getClass())) {
      return ExactNumbers.convert(value, box);
    } else if (box.isInstance(simplest(value))) {
      return simplest(value);
    } else if (value instanceof String text
        && !ExactNumbers.isNumber(box)
        && box != Boolean.class
        && canParse(box)) {
      return parse(text, box);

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
    return PARSERS.containsKey(box)
        || box.isEnum()
        || ExactNumbers.isNumber(box)
        || TextForms.classes().contains(box);
  }

  /** The value that some text spells, as Java prints it. A space may stand for a time's T. */
  public static Object parse(String text, Class<?> box) {
    if (box != BigDecimal.class && TextForms.classes().contains(box)) {
      return TextForms.parse(box, text);
    }
    Object value;
    try {
      value =
          box == BigDecimal.class
              ? ExactNumbers.parseDecimal(text)
              : ExactNumbers.isNumber(box) ? number(text, box) : other(text, box);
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
    return ExactNumbers.convert(
        special ? (Object) Double.valueOf(text) : new BigDecimal(text), box);
  }

  private static @Nullable Object other(String text, Class<?> box) {
    Function<String, @Nullable Object> parser = PARSERS.get(box);
    if (parser != null) {
      return parser.apply(text);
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
