package io.arrowbic.internal.files.store;

import java.util.List;
import java.util.regex.Pattern;

/** Orders paths with their runs of digits taken as numbers: part-2 before part-10. */
final class NaturalOrder {
  private static final Pattern NUMBER = Pattern.compile("0*([0-9]+)");

  private NaturalOrder() {}

  /** A text that sorts as the path with these names does. */
  static String key(List<String> names) {
    // NUL sorts before all else, so the files of a directory stay together.
    String path = String.join("\0", names);
    String padded =
        NUMBER.matcher(path).replaceAll(n -> "0" + (char) ('a' + n.group(1).length()) + "$1");
    return padded + "\0\0" + path;
  }
}
