package io.arrowbic.internal.codec.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.io.NumberOutput;
import io.arrowbic.error.MappingException;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;

/**
 * Spells numbers in JSON. It has one kind of number, but those of two Java classes are never equal,
 * so a number whose digits would give another class is followed by tabs that name its own. To any
 * other parser they are white space.
 */
final class JsonNumbers {
  /** By their number of tabs, from one. The order is part of the stored format. */
  private static final List<Class<?>> MARKED =
      List.of(Long.class, BigDecimal.class, Float.class, Short.class, BigInteger.class, Byte.class);

  private JsonNumbers() {}

  /** False for a number of any other class, and for one that JSON has no digits for. */
  static boolean write(Number number, JsonGenerator out) throws IOException {
    if (number instanceof Integer
        || (number instanceof Long && number.longValue() != number.intValue())) {
      out.writeNumber(number.longValue());
      return true;
    }
    int tabs = MARKED.indexOf(number.getClass()) + 1;
    boolean floating = number instanceof Double || number instanceof Float;
    if (floating ? !Double.isFinite(number.doubleValue()) : tabs == 0) {
      return false;
    }
    String digits = digits(number);
    if (digits.length() > StreamReadConstraints.DEFAULT_MAX_NUM_LEN) {
      throw new MappingException(
          "a number has %d characters, and Jackson reads at most %d"
              .formatted(digits.length(), StreamReadConstraints.DEFAULT_MAX_NUM_LEN),
          "Give it as text.");
    }
    boolean big = number instanceof BigDecimal || number instanceof BigInteger;
    out.writeNumber(digits);
    for (int i = big && plain(digits).equals(number) ? tabs : 0; i < tabs; i++) {
      out.writeRaw('\t');
    }
    return true;
  }

  /** Another writer's tabs mean nothing, so they count only where we would have written them. */
  static Number read(JsonParser in, int tabs) throws IOException {
    Class<?> named = tabs > 0 && tabs <= MARKED.size() ? MARKED.get(tabs - 1) : null;
    boolean integral = in.currentToken() == JsonToken.VALUE_NUMBER_INT;
    if (integral
        && (named == null
            || (named == Long.class && in.getNumberType() == JsonParser.NumberType.INT))) {
      return named == null ? in.getNumberValue() : (Number) in.getLongValue();
    }
    String digits = in.getText();
    Number marked = null;
    if (named == BigDecimal.class) {
      marked = new BigDecimal(digits);
    } else if (named == Float.class) {
      marked = Float.parseFloat(digits);
    } else if (named == BigInteger.class && integral) {
      marked = new BigInteger(digits);
    } else if (named == Short.class && integral) {
      marked = in.getNumberValue().shortValue();
    } else if (named == Byte.class && integral) {
      marked = in.getNumberValue().byteValue();
    }
    return marked != null && digits(marked).equals(digits) ? marked : plain(digits);
  }

  /** Jackson's own digits for floating point, because the JDK's differ between its versions. */
  private static String digits(Number number) {
    if (number instanceof Double) {
      return NumberOutput.toString(number.doubleValue(), true);
    }
    return number instanceof Float
        ? NumberOutput.toString(number.floatValue(), true)
        : number.toString();
  }

  /** The number that Jackson would parse, unless that is a double which drops a digit. */
  private static Number plain(String digits) {
    int point = digits.indexOf('.');
    boolean exponent = digits.indexOf('E') >= 0 || digits.indexOf('e') >= 0;
    if (point < 0 && !exponent) {
      BigInteger integer = new BigInteger(digits);
      if (integer.bitLength() < Integer.SIZE) {
        return integer.intValue();
      }
      return integer.bitLength() < Long.SIZE ? (Number) integer.longValue() : integer;
    }
    double near = NumberInput.parseDouble(digits, true);
    // Any 15 digits come back from a double.
    if (!exponent
        && digits.length() <= 16
        && (!digits.endsWith("0") || point == digits.length() - 2)) {
      return near;
    }
    String shortest = Double.isFinite(near) ? digits(near) : null;
    if (digits.equals(shortest)) {
      return near;
    }
    BigDecimal exact = new BigDecimal(digits);
    BigDecimal spelled = shortest == null ? null : new BigDecimal(shortest);
    return spelled != null
            && spelled.compareTo(exact) == 0
            && exact.scale() <= Math.max(1, spelled.scale())
        ? (Number) near
        : exact;
  }
}
