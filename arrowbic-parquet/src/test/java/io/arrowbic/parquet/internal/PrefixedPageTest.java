package io.arrowbic.parquet.internal;

import static io.arrowbic.series.Series.col;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.io.Limits;
import io.arrowbic.io.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.format.SizeStatistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PrefixedPageTest extends EngineFixture {
  record Text(String s) {}

  record Row(int id, String text, List<String> texts, byte[] fixed) {}

  private static String text(int i) {
    return i % 7 == 3 ? null : "p".repeat(20_000 - i % 50) + i;
  }

  private static void check(Row row, int i) {
    assertThat(row.id).isEqualTo(i);
    assertThat(row.text).isEqualTo(text(i));
    assertThat(row.texts)
        .isEqualTo(
            i % 11 == 0
                ? null
                : IntStream.range(i, i + i % 3).mapToObj(PrefixedPageTest::text).toList());
    assertThat(row.fixed)
        .isEqualTo(
            i % 5 == 0
                ? null
                : ("0".repeat(20_000 - String.valueOf(i).length()) + i).getBytes(UTF_8));
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta-text.parquet", "delta-text-no-sizes.parquet"})
  void aPageOf500MegabytesIsReadInLittleMemory(String name) {
    try (Stream<Text> rows = parquet.reader(resource("../cases/" + name), Text.class).stream()) {
      assertThat(rows.filter(row -> row.s.length() > 50_000).count()).isEqualTo(10_000);
    }
    assertThat(allocator.getPeakMemoryAllocation()).isLessThan(100 << 20);
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 1, 500_000_000})
  void theLimitHoldsWhateverSizeTheFooterStates(long stated) throws IOException {
    Path path =
        withFooter(
            resource("../cases/delta-text-no-sizes.parquet"),
            footer ->
                chunk(footer, 0)
                    .setSize_statistics(
                        new SizeStatistics().setUnencoded_byte_array_data_bytes(stated)));
    ReadOptions limited =
        ReadOptions.DEFAULTS.withLimits(Limits.DEFAULTS.withMessageBytes(16 << 20));
    assertThatThrownBy(() -> parquet.with(limited).read(path))
        .hasMessageContainingAll("\"s\"", "withMessageBytes");
  }

  @ParameterizedTest
  @ValueSource(strings = {"prefixed-v1.parquet", "prefixed-v2.parquet"})
  void partsKeepNullsListsAndRows(String name) throws IOException {
    AtomicInteger next = new AtomicInteger();
    try (Stream<Row> rows = parquet.reader(resource(name), Row.class).stream()) {
      rows.forEach(row -> check(row, next.getAndIncrement()));
    }
    assertThat(next).hasValue(2400);

    try (ArrowbicArray<Row> one =
        parquet
            .with(ReadOptions.DEFAULTS.withFilter(col("id").eq(2003)))
            .read(resource(name), Row.class)) {
      check(one.get(0), 2003);
    }
    corrupt(Files.copy(resource(name), file()), 0, 1);
    assertThatThrownBy(() -> read(file())).hasMessageContainingAll("text", "checksum");
  }

  /** parquet-java 1.18.2 wrote 2,000 times one long value, and then outgrew its dictionary. */
  @Test
  void suchPagesMayFollowADictionaryThatStaysEncoded() {
    try (Stream<Text> rows =
        parquet.reader(resource("prefixed-after-dictionary.parquet"), Text.class).stream()) {
      assertThat(rows.map(row -> row.s.length() == 20_000 ? "long" : row.s).toList())
          .isEqualTo(IntStream.range(0, 6000).mapToObj(i -> i < 2000 ? "long" : "v" + i).toList());
    }
  }
}
