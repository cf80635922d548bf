package io.arrowbic.internal.compute.expr;

import io.arrowbic.internal.binding.Conversions;
import io.arrowbic.internal.codec.leaf.TextForms;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Base64;
import java.util.Locale;
import java.util.UUID;

/** Reads text as a value that a column can be compared with. */
final class SpelledValues {
  private SpelledValues() {}

  static Object of(String text, ValueType column) {
    return switch (column.kind()) {
      case BOOLEAN -> Conversions.parse(text, Boolean.class);
      case INTEGER ->
          EnumRanks.isNumbered(column) && !text.matches("-?\\d+")
              ? text
              : Conversions.parse(text, BigDecimal.class);
      case DECIMAL -> Conversions.parse(text, BigDecimal.class);
      case FLOAT -> floating(text, column.wide());
      case BINARY -> binary(text);
      case UUID -> Conversions.parse(text, UUID.class);
      case INSTANT -> instant(text);
      case DATE_TIME ->
          Conversions.parse(text.contains(":") ? text : text + "T00:00", LocalDateTime.class);
      case DATE -> Conversions.parse(text, LocalDate.class);
      case TIME -> Conversions.parse(text, LocalTime.class);
      case DURATION -> Conversions.parse(text, Duration.class);
      case NULL, TEXT, ORDERED, OTHER -> text;
    };
  }

  static String example(ValueKind kind) {
    return switch (kind) {
      case BOOLEAN -> "true or false";
      case INTEGER -> "42";
      case DECIMAL, FLOAT -> "4.25";
      case BINARY -> "AQID, in Base64";
      case UUID -> "123e4567-e89b-12d3-a456-426614174000";
      case INSTANT -> "2024-03-05T07:08:09Z, with Z or an offset";
      case DATE_TIME -> "2024-03-05T07:08:09, with no offset";
      case DATE -> "2024-03-05";
      case TIME -> "07:08:09";
      case DURATION -> "PT1H30M";
      case NULL, TEXT, ORDERED, OTHER -> "a value of the column";
    };
  }

  /** A date alone is its midnight in UTC. After an offset, the name of a zone adds nothing. */
  private static Object instant(String text) {
    return Conversions.parse(
        text.contains(":") ? text.replaceFirst("\\[[^\\[]+]$", "") : text + "T00:00Z",
        Instant.class);
  }

  /** The nearest number of the column's width, as a literal in source code is. */
  private static Object floating(String text, boolean wide) {
    try {
      // Java's own parser would also take 5d for 5.
      String number =
          switch (text.toLowerCase(Locale.ROOT)) {
            case "nan" -> "NaN";
            case "inf", "+inf", "infinity", "+infinity" -> "Infinity";
            case "-inf", "-infinity" -> "-Infinity";
            default -> new BigDecimal(text).toString();
          };
      return wide ? (Object) Double.valueOf(number) : (Object) Float.valueOf(number);
    } catch (NumberFormatException e) {
      throw TextForms.unparsable(text, Double.class, e);
    }
  }

  private static Object binary(String text) {
    try {
      return Base64.getDecoder().decode(text);
    } catch (IllegalArgumentException e) {
      throw TextForms.unparsable(text, Base64.class, e);
    }
  }
}
