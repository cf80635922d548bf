package io.arrowbic.internal.codec.leaf;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EpochDaysTest {
  @Test
  void itAgreesWithTheJdk() {
    long first = LocalDate.MIN.toEpochDay();
    long last = LocalDate.MAX.toEpochDay();
    LongStream days =
        Stream.of(
                LongStream.range(-150_000, 150_000),
                new Random(1).longs(10_000, first, last),
                LongStream.of(first, last))
            .flatMapToLong(some -> some);
    assertThat(days.filter(day -> EpochDays.of(LocalDate.ofEpochDay(day)) != day)).isEmpty();
  }
}
