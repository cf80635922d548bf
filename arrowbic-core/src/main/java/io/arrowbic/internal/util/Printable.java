package io.arrowbic.internal.util;

import java.util.Arrays;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes text from users and files safe to show in a terminal or a log. */
public final class Printable {
  private static final int VALUE_WIDTH = 80;

  private Printable() {}

  /** One line, with every control character written as an escape. */
  public static String line(String text) {
    StringBuilder out = new StringBuilder(text.length());
    text.codePoints()
        .forEach(
            c -> {
              if (isControl(c)) {
                out.append(c == '\n' ? "\\n" : c == '\t' ? "\\t" : String.format("\\u%04x", c));
              } else {
                out.appendCodePoint(c);
              }
            });
    return out.toString();
  }

  /** Like {@link #line}, but line breaks stay. */
  public static String lines(String text) {
    return Arrays.stream(text.split("\n", -1))
        .map(Printable::line)
        .collect(Collectors.joining("\n"));
  }

  /** One line of at most about {@code width} characters. */
  public static String brief(String text, int width) {
    return text.codePointCount(0, text.length()) <= width
        ? line(text)
        : line(text.substring(0, text.offsetByCodePoints(0, width - 3))) + "...";
  }

  /** A value as a message quotes it. */
  public static String value(@Nullable Object value) {
    String text;
    try {
      text = brief(String.valueOf(value), VALUE_WIDTH);
    } catch (StackOverflowError e) {
      // The text of a deep or endless value must not hide the failure that it was to explain.
      text = "...";
    }
    return value instanceof CharSequence ? '"' + text + '"' : text;
  }

  /** Whether a terminal would act on this code point, or could not be sent it. */
  public static boolean isControl(int c) {
    return Character.isISOControl(c)
        || Character.getType(c) == Character.SURROGATE
        || (c >= 0x2028 && c <= 0x202e)
        || (c >= 0x2066 && c <= 0x2069);
  }
}
