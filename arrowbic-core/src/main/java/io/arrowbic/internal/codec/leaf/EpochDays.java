package io.arrowbic.internal.codec.leaf;

import java.time.LocalDate;
import java.time.LocalDateTime;

/**
 * Counts days as {@code LocalDate.toEpochDay} does, but with no branch: on dates in no order, the
 * JDK's tests for the month and the leap year take most of the time of encoding them.
 */
public final class EpochDays {
  private static final long SECONDS_PER_DAY = 86_400;
  private static final long DAYS_PER_400_YEARS = 146_097;
  private static final long DAYS_FROM_MARCH_OF_YEAR_0_TO_1970 = 719_468;

  /** Enough cycles of 400 years to make every year positive. */
  private static final long CYCLES = 2_500_000;

  private EpochDays() {}

  public static long of(LocalDate date) {
    // Years start in March here, so that a leap day is the last of its year.
    int borrow = (date.getMonthValue() - 3) >> 31;
    int month = date.getMonthValue() - 3 - 12 * borrow;
    long year = date.getYear() + borrow + 400 * CYCLES;
    long centuries = year / 100;
    long days = 365 * year + (year >> 2) - centuries + (centuries >> 2);
    return days
        + (153 * month + 2) / 5
        + date.getDayOfMonth()
        - 1
        - CYCLES * DAYS_PER_400_YEARS
        - DAYS_FROM_MARCH_OF_YEAR_0_TO_1970;
  }

  public static long seconds(LocalDateTime time) {
    return of(time.toLocalDate()) * SECONDS_PER_DAY + time.toLocalTime().toSecondOfDay();
  }
}
