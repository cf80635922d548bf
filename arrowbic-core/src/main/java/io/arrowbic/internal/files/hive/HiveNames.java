package io.arrowbic.internal.files.hive;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.arrowbic.error.MappingException;
import io.arrowbic.internal.failure.Failures;
import io.arrowbic.internal.util.ForeignText;
import io.arrowbic.internal.util.Printable;
import java.io.File;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The {@code key=value} names of partition directories. */
public final class HiveNames {
  private static final String NULL = "__HIVE_DEFAULT_PARTITION__";
  private static final int MAX_NAME_BYTES = 255;
  private static final Pattern ESCAPED = Pattern.compile("(%\\p{XDigit}{2})++");
  private static final Pattern LOCAL_TIME =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d(\\.\\d+)?");
  private static final HexFormat ESCAPES = HexFormat.of().withPrefix("%").withUpperCase();

  private HiveNames() {}

  /** One level of partitioning: a column's name, and its value as text. */
  public record Level(String key, @Nullable String value) {}

  /** The directory's name, which holds no separator and is never hidden. */
  public static String name(Level level) {
    String key = level.key();
    String value = level.value();

    String name =
        escape(key, key.startsWith("_") || key.startsWith("."))
            + "="
            + (value == null ? NULL : spell(value));
    if (name.getBytes(UTF_8).length > MAX_NAME_BYTES) {
      throw new MappingException(
          "the partition " + Printable.value(name) + " needs a directory name of over 255 bytes",
          "Partition by a column with shorter values.");
    }
    return name;
  }

  private static String spell(String value) {
    // DuckDB knows a time only with nothing escaped. Windows allows no colon in a name.
    if (LOCAL_TIME.matcher(value).matches() && File.separatorChar == '/') {
      return value;
    }
    // DuckDB takes NULL, in any case, for a null as well.
    return escape(value, value.equals(NULL) || value.equalsIgnoreCase("null"));
  }

  /** The level that a directory's name stands for, or null if it is an ordinary name. */
  public static @Nullable Level parse(String name) {
    int equals = name.indexOf('=');
    if (equals < 1) {
      return null;
    }
    String value = name.substring(equals + 1);
    return new Level(
        unescape(name.substring(0, equals)), value.equals(NULL) ? null : unescape(value));
  }

  /**
   * The text of each partition column that some directories name, from the outermost on.
   *
   * @param once whether two values for one column are an error; otherwise the inner one counts
   */
  public static Map<String, @Nullable String> values(List<String> names, boolean once) {
    Map<String, @Nullable String> values = new LinkedHashMap<>();
    for (String name : names) {
      Level level = parse(name);
      if (level != null) {
        if (once
            && values.containsKey(level.key())
            && !Objects.equals(values.get(level.key()), level.value())) {
          throw Failures.of(
              "the directories "
                  + String.join("/", names)
                  + " give the column "
                  + Printable.value(level.key())
                  + " two values",
              "Rename one of them, or read the inner directory alone.");
        }
        values.put(level.key(), level.value());
      }
    }
    return values;
  }

  /** A name as a URI has it, which {@link #unescape} reverses. */
  public static String escaped(String name) {
    return URLEncoder.encode(name, UTF_8).replace("+", "%20");
  }

  // Characters outside ASCII stay as they are, since Spark takes each escaped byte for a character.
  private static String escape(String text, boolean firstToo) {
    StringBuilder out = new StringBuilder();
    for (int c : text.codePoints().toArray()) {
      boolean plain = c >= 0x80 || Character.isLetterOrDigit(c) || "-_.".indexOf(c) >= 0;
      if (plain && !(firstToo && out.isEmpty())) {
        out.appendCodePoint(c);
      } else {
        out.append(ESCAPES.formatHex(Character.toString(c).getBytes(UTF_8)));
      }
    }
    return out.toString();
  }

  /**
   * Bytes that are not UTF-8 show as {@link ForeignText} has them, and not as text that they never
   * were.
   */
  public static String unescape(String text) {
    return ESCAPED
        .matcher(text)
        .replaceAll(
            run ->
                Matcher.quoteReplacement(
                    ForeignText.decode(ByteBuffer.wrap(ESCAPES.parseHex(run.group())))));
  }
}
