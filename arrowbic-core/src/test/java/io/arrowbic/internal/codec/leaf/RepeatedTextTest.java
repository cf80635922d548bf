package io.arrowbic.internal.codec.leaf;

import static org.assertj.core.api.Assertions.assertThat;

import io.arrowbic.Arrowbic;
import io.arrowbic.testing.AllocatorTest;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Long columns, in which the caches of both directions start, fill up and stop. */
class RepeatedTextTest extends AllocatorTest {
  private final Arrowbic arrowbic = Arrowbic.builder().allocator(allocator).build();
  private final Random random = new Random(1);

  @ParameterizedTest
  @CsvSource({"30, 7", "900, 7", "900, 8", "900, 17", "20000, 8", "20000, 17"})
  void valuesThatDifferOnlyInTheirEndsStayDistinct(int distinct, int maxLength) {
    List<String> pool = Stream.generate(() -> text(maxLength)).limit(distinct).toList();
    List<String> rows = new ArrayList<>();
    for (int row = 0; row < 40_000; row++) {
      rows.add(row % 97 == 0 ? null : pool.get(random.nextInt(distinct)));
    }
    rows.set(30_000, "é");
    rows.set(35_000, "more than two words long");

    try (var array = arrowbic.array(String.class, rows)) {
      assertThat(array.toList()).isEqualTo(rows);
    }
  }

  /** Of the bytes that could be taken for padding or for the mark of an end. */
  private String text(int maxLength) {
    int length = random.nextInt(maxLength + 1);
    return new String(random.ints(length, 0, 3).toArray(), 0, length);
  }
}
