package io.arrowbic.internal.files;

import java.math.BigInteger;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A path as a sort key, with runs of digits compared as numbers: part-2 before part-10. */
record NaturalOrder(List<String> runs) implements Comparable<NaturalOrder> {
  private static final Pattern RUN = Pattern.compile("[0-9]+|[^0-9]+");

  static NaturalOrder of(List<String> names) {
    // NUL sorts before all else, so the files of a directory stay together.
    String path = String.join("\0", names);
    return new NaturalOrder(RUN.matcher(path).results().map(MatchResult::group).toList());
  }

  @Override
  public int compareTo(NaturalOrder other) {
    for (int i = 0; i < Math.min(runs.size(), other.runs.size()); i++) {
      String a = runs.get(i);
      String b = other.runs.get(i);
      if (!a.equals(b)) {
        int byValue =
            isNumber(a) && isNumber(b) ? new BigInteger(a).compareTo(new BigInteger(b)) : 0;
        if (byValue != 0) {
          return byValue;
        }
        return isNumber(a) && isNumber(b) ? a.length() - b.length() : a.compareTo(b);
      }
    }
    return runs.size() - other.runs.size();
  }

  private static boolean isNumber(String run) {
    return run.charAt(0) >= '0' && run.charAt(0) <= '9';
  }
}
