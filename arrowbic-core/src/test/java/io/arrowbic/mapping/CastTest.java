package io.arrowbic.mapping;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.arrowbic.annotation.Column;
import io.arrowbic.io.ItemFiles;
import io.arrowbic.io.ItemReader;
import io.arrowbic.io.WriteOptions;
import io.arrowbic.ipc.Ipc;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Reading into a class that has changed casts the columns. */
@SuppressWarnings("SameNameButDifferent") // They are two versions of each class.
class CastTest extends RoundTripTest {
  private static final AtomicInteger BUILT = new AtomicInteger();

  interface Old {
    enum Tier {
      GOLD,
      IRON
    }

    sealed interface Payment {}

    record Card(int cents) implements Payment {}

    record Cash() implements Payment {}

    record Line(Integer count, String sku, String dropped) {}

    record Order(
        int id,
        String client,
        Tier tier,
        Line first,
        List<Line> lines,
        Map<String, Line> byName,
        Payment payment) {}
  }

  interface New {
    enum Tier {
      BRONZE,
      IRON,
      GOLD
    }

    sealed interface Payment {}

    record Card(long cents, Optional<String> brand) implements Payment {
      public Card {
        BUILT.incrementAndGet();
      }
    }

    record Cash() implements Payment {}

    record Voucher(String code) implements Payment {}

    record Line(String sku, int count, @Column(defaultValue = "1.5") double weight) {
      public Line {
        BUILT.incrementAndGet();
      }
    }

    record Order(
        Payment payment,
        long id,
        @Column(aliases = "client") String customer,
        Tier tier,
        Optional<Line> first,
        List<Line> lines,
        Map<String, Line> byName) {
      public Order {
        BUILT.incrementAndGet();
      }
    }
  }

  record Reading(BigDecimal amount) {}

  record Rounded(@Column(precision = 5, scale = 1) BigDecimal amount) {
    Rounded {
      amount = amount.setScale(1, RoundingMode.DOWN);
    }
  }

  @Test
  void aValueThatItsColumnRefusesIsJudgedAsAnItem() {
    Reading fine = new Reading(new BigDecimal("1.25"));
    try (var readings = arrowbic.array(List.of(fine, new Reading(new BigDecimal("123456"))));
        var first = readings.slice(0, 1);
        var rounded = first.as(Rounded.class)) {
      assertThat(rounded.toList()).containsExactly(new Rounded(fine.amount()));
      assertThatThrownBy(() -> readings.as(Rounded.class))
          .hasMessageContaining("Rounded.amount at row 1");
    }
  }

  private static Old.Order order(Random random) {
    Supplier<Old.Line> line =
        () ->
            random.nextInt(4) == 0
                ? null
                : new Old.Line(random.nextInt(), "s" + random.nextInt(9), "x");
    return new Old.Order(
        random.nextInt(),
        random.nextBoolean() ? null : "c",
        random.nextBoolean() ? null : Old.Tier.values()[random.nextInt(2)],
        line.get(),
        random.nextBoolean() ? null : Stream.generate(line).limit(random.nextInt(3)).toList(),
        random.nextBoolean() ? null : Collections.singletonMap("k", line.get()),
        random.nextBoolean()
            ? new Old.Card(random.nextInt())
            : random.nextBoolean() ? new Old.Cash() : null);
  }

  @ParameterizedTest
  @MethodSource("formats")
  void noItemIsBuiltUntilItIsAskedFor(String format, @TempDir Path directory) {
    Random random = new Random(7);
    Path path = directory.resolve("orders." + format);
    ItemFiles files = files(arrowbic, path).with(WriteOptions.DEFAULTS.withBatchRows(70));
    files.write(path, Old.Order.class, Stream.generate(() -> order(random)).limit(300).toList());
    List<New.Order> expected;
    try (ItemReader<New.Order> reader = files.reader(path, New.Order.class)) {
      expected = reader.stream().toList();
    }

    BUILT.set(0);
    try (var read = files.read(path, New.Order.class);
        var stored = files.read(path);
        var part = stored.slice(3, 200);
        var converted = part.as(New.Order.class)) {
      assertThat(BUILT).hasValue(0);
      assertThat(read.toList()).isEqualTo(expected);
      assertThat(converted.toList()).isEqualTo(expected.subList(3, 200));
      try (var own = arrowbic.array(New.Order.class, expected)) {
        assertThat(read.field()).isEqualTo(own.field());
        assertThat(read.toTable(300)).isEqualTo(own.toTable(300));
      }
      files.write(path, read);
    }
    try (var again = files.read(path, New.Order.class)) {
      assertThat(again.toList()).isEqualTo(expected);
    }
  }

  @Test
  void aValueThatDoesNotFitFailsTheCallAtItsRow() {
    Old.Order sound = new Old.Order(1, "c", null, null, List.of(), Map.of(), null);
    Old.Order bad =
        new Old.Order(
            2,
            "c",
            null,
            null,
            List.of(new Old.Line(1, "a", ""), new Old.Line(null, "b", "")),
            null,
            null);

    try (var orders = arrowbic.array(List.of(sound, sound, bad))) {
      assertThatThrownBy(() -> orders.as(New.Order.class))
          .hasMessageContainingAll("Order.lines[1].count at row 2", "primitive");
    }
  }

  @Test
  void aListThatRepeatsIsNoSet() {
    record Listed(int id, List<String> tags) {}
    record Tagged(long id, Optional<Set<String>> tags) {}

    try (var rows =
        arrowbic.array(
            List.of(new Listed(1, List.of("a", "b")), new Listed(2, List.of("a", "a"))))) {
      assertThatThrownBy(() -> rows.as(Tagged.class))
          .hasMessageContainingAll("Tagged.tags[1] at row 1", "repeats");
    }
  }

  @Test
  void ipcLeavesTheOtherColumnsUnread() {
    record Wide(int id, String note) {}
    record Narrow(int id) {}
    Ipc ipc = Ipc.of(arrowbic);
    byte[] bytes;
    try (var wide = arrowbic.array(List.of(new Wide(7, "mark")))) {
      bytes = ipc.toBytes(wide);
    }
    // The end offset of the text, which lies just before it.
    bytes[new String(bytes, ISO_8859_1).lastIndexOf("mark") - Integer.BYTES] = 100;

    assertThatThrownBy(() -> ipc.fromBytes(bytes, Wide.class)).hasMessageContaining("damaged");
    try (var narrow = ipc.fromBytes(bytes, Narrow.class)) {
      assertThat(narrow).containsExactly(new Narrow(7));
    }
  }
}
