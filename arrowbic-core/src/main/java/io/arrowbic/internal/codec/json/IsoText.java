package io.arrowbic.internal.codec.json;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/**
 * Prints an instant as its {@code toString} does, whose formatter would take half the time of
 * {@code cat}.
 */
public final class IsoText {
  private static final long FIRST_SECOND = Instant.parse("0000-01-01T00:00:00Z").getEpochSecond();
  private static final long LAST_SECOND = Instant.parse("9999-12-31T23:59:59Z").getEpochSecond();

  private IsoText() {}

  public static String of(Instant time) {
    if (time.getEpochSecond() < FIRST_SECOND || time.getEpochSecond() > LAST_SECOND) {
      return time.toString();
    }
    LocalDateTime local = LocalDateTime.ofEpochSecond(time.getEpochSecond(), 0, ZoneOffset.UTC);
    char[] text = "0000-00-00T00:00:00.000000000Z".toCharArray();
    put(local.getYear(), text, 3);
    put(local.getMonthValue(), text, 6);
    put(local.getDayOfMonth(), text, 9);
    put(local.getHour(), text, 12);
    put(local.getMinute(), text, 15);
    put(local.getSecond(), text, 18);
    int nanos = time.getNano();
    put(nanos, text, 28);
    int end = nanos == 0 ? 19 : nanos % 1_000_000 == 0 ? 23 : nanos % 1000 == 0 ? 26 : 29;
    text[end] = 'Z';
    return new String(text, 0, end + 1);
  }

  private static void put(int number, char[] text, int last) {
    for (int rest = number, at = last; rest > 0; rest /= 10) {
      text[at--] = (char) ('0' + rest % 10);
    }
  }
}
