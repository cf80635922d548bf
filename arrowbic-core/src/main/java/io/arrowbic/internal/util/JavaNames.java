package io.arrowbic.internal.util;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes legal Java names from stored ones. */
public final class JavaNames {
  private static final int MAX_LENGTH = 120;
  private static final Set<String> FORBIDDEN =
      Set.of(
          """
          _ abstract assert boolean break byte case catch char class const continue default do double
          else enum extends false final finally float for goto if implements import instanceof int
          interface long native new null package private protected public return short static strictfp
          super switch synchronized this throw throws transient true try void volatile while
          clone finalize getClass hashCode notify notifyAll storedNames toString wait"""
              .split("\\s"));
  private static final Set<String> FORBIDDEN_FOR_TYPES =
      Set.of("permits", "record", "sealed", "var", "yield");

  private JavaNames() {}

  /** A distinct name for each component or constant. Those that are legal stay as they are. */
  public static List<String> members(List<String> names) {
    return NameSpelling.distinct(names, JavaNames::member);
  }

  /** A distinct name for each class. */
  public static List<String> types(List<String> names) {
    return NameSpelling.distinct(
        names, name -> FORBIDDEN_FOR_TYPES.contains(name) ? name + "_" : member(name));
  }

  /** A column's name in the style of a class's: {@code line_items} gives {@code LineItems}. */
  public static String capitalized(String column) {
    String name =
        Stream.of(column.split("[^\\p{L}\\p{N}]+", -1))
            .filter(word -> !word.isEmpty())
            .map(
                word ->
                    Character.toString(Character.toUpperCase(word.codePointAt(0)))
                        + word.substring(word.offsetByCodePoints(0, 1)))
            .collect(Collectors.joining());
    return name.isEmpty() ? "Unnamed" : name;
  }

  private static String member(String name) {
    StringBuilder legal = new StringBuilder();
    // The dollar sign is left to compilers and to ByteBuddy, for the members that they add.
    for (int c : name.codePoints().limit(MAX_LENGTH).toArray()) {
      boolean kept = Character.isLetterOrDigit(c) && Character.isJavaIdentifierPart(c);
      legal.append(kept && c <= Character.MAX_VALUE ? (char) c : '_');
    }
    if (legal.isEmpty() || !Character.isJavaIdentifierStart(legal.charAt(0))) {
      legal.insert(0, '_');
    }
    return FORBIDDEN.contains(legal.toString()) ? legal + "_" : legal.toString();
  }
}
