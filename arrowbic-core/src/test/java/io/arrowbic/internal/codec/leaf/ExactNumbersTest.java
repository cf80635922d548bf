package io.arrowbic.internal.codec.leaf;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ExactNumbersTest {
  private static Object outcome(Function<String, BigDecimal> parser, String text) {
    try {
      return parser.apply(text);
    } catch (NumberFormatException e) {
      return "refused";
    }
  }

  @Test
  void aDecimalIsParsedOrRefusedAsByTheJdk() {
    Random random = new Random(1);
    String letters = "0123456789".repeat(4) + "...--+E/: \u0663";
    Stream<String> texts =
        Stream.concat(
            Stream.of(
                "",
                "-",
                ".",
                "-.",
                "1.",
                ".5",
                "-0.00",
                "1.2.3",
                "9".repeat(18),
                "9".repeat(19),
                "-" + "9".repeat(18)),
            Stream.generate(
                    () ->
                        random
                            .ints(random.nextInt(22), 0, letters.length())
                            .mapToObj(at -> letters.substring(at, at + 1))
                            .collect(Collectors.joining()))
                .limit(20_000));

    assertThat(
            texts.filter(
                text ->
                    !outcome(ExactNumbers::parseDecimal, text)
                        .equals(outcome(BigDecimal::new, text))))
        .isEmpty();
  }
}
