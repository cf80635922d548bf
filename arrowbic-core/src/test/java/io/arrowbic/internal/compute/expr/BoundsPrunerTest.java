package io.arrowbic.internal.compute.expr;

import static io.arrowbic.series.Series.col;
import static org.assertj.core.api.Assertions.assertThat;

import io.arrowbic.Arrowbic;
import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.internal.util.Facades;
import io.arrowbic.series.Series;
import io.arrowbic.testing.AllocatorTest;
import io.arrowbic.value.ItemType;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.Test;

class BoundsPrunerTest extends AllocatorTest {
  enum Level {
    LOW,
    HIGH
  }

  record Row(Long count, Double weight, String name, Level level, BigDecimal amount) {}

  private record Statistics(Field items, Map<String, Bounds.Leaf> leaves) implements Bounds {
    @Override
    public Bounds.Leaf leaf(List<String> path) {
      return leaves.get(path.get(0));
    }
  }

  private static final List<Object> NUMBERS =
      Arrays.asList(null, -1L, 0L, 1L, 2L, -0.0, 0.5, 1.0, Double.NaN, 1e30);

  private final Arrowbic arrowbic = Arrowbic.builder().allocator(allocator).build();

  @Property(tries = 1500, seed = "1")
  void aGroupWithAMatchingRowIsNeverSkipped(@ForAll long seed) {
    Random random = new Random(seed);
    List<Row> rows = Stream.generate(() -> row(random)).limit(1 + random.nextInt(3)).toList();
    Series series = condition(random, random.nextInt(3));
    try (ArrowbicArray<Row> array = arrowbic.array(rows);
        ArrowbicArray<Row> matching = array.filter(series)) {
      assertThat(matching.size() == 0 || mayMatch(series, statistics(rows)))
          .as("%s on %s", series, rows)
          .isTrue();
    }
  }

  @Test
  void aGroupThatCannotMatchIsSkipped() {
    Statistics bounds =
        statistics(
            List.of(
                new Row(10L, 1.0, "b", Level.LOW, null), new Row(20L, 2.0, "d", Level.LOW, null)));

    assertThat(
            List.of(
                col("count").gt(20),
                col("count").eq(10.5),
                col("count").ge(10).not(),
                col("count").isIn(5, 25),
                col("count").isNull(),
                col("weight").lt(1),
                col("weight").le(2).not(),
                col("name").gt("d").or(col("name").eq("a")),
                col("level").ne(Level.LOW),
                col("amount").isNotNull(),
                col("amount").lt(3),
                col("unknown").eq(1).and(Series.constant(9).ge(col("count")))))
        .noneMatch(series -> mayMatch(series, bounds));
  }

  @Test
  void positionsNeedEveryRowCounted() {
    Statistics bounds = statistics(List.of(new Row(1L, null, null, null, null)));
    assertThat(mayMatch(Series.of(Map.of(5, true)).and(col("count").gt(1)), bounds)).isTrue();
  }

  private static Row row(Random random) {
    return new Row(
        any(random, Arrays.asList(null, -1L, 0L, 1L)),
        any(random, Arrays.asList(null, -0.0, 0.0, 1.0, Double.NaN)),
        any(random, Arrays.asList(null, "", "a", "é")),
        any(random, Arrays.asList(null, Level.LOW, Level.HIGH)),
        any(random, Arrays.asList(null, BigDecimal.TEN, BigDecimal.valueOf(2), BigDecimal.ZERO)));
  }

  private static Series condition(Random random, int depth) {
    if (depth > 0) {
      Series a = condition(random, depth - 1);
      Series b = condition(random, depth - 1);
      return any(
          random, List.of(a.and(b), a.or(b), a.not(), a.or(b).not(), a.where(b).not(), a.isNull()));
    }
    String name = any(random, List.of("count", "weight", "name", "level", "amount"));
    List<?> values =
        name.equals("name")
            ? List.of("", "a", "b")
            : name.equals("level") ? List.of(Level.values()) : NUMBERS;
    Series c = col(name);
    Object v = any(random, values);
    return any(
        random,
        List.of(
            c.eq(v),
            c.ne(v),
            c.lt(v),
            c.le(v),
            c.gt(v),
            c.ge(v),
            c.isNull(),
            c.isIn(v, any(random, values))));
  }

  private Statistics statistics(List<Row> rows) {
    return new Statistics(
        Facades.open(arrowbic).forClass(ItemType.of(Row.class)).field(),
        Map.of(
            "count", leaf(rows, Row::count, ValueForm.LONG),
            "weight", leaf(rows, Row::weight, ValueForm.DOUBLE),
            "name", leaf(rows, row -> text(row.name()), ValueForm.BYTES),
            "level", leaf(rows, row -> text(row.level()), ValueForm.BYTES),
            "amount", leaf(rows, row -> text(row.amount()), ValueForm.BYTES)));
  }

  private static byte[] text(Object value) {
    return value == null ? null : value.toString().getBytes(StandardCharsets.UTF_8);
  }

  private static Bounds.Leaf leaf(List<Row> rows, Function<Row, Object> getter, ValueForm order) {
    List<Object> present = rows.stream().map(getter).filter(Objects::nonNull).toList();
    List<Object> ordered = present.stream().filter(value -> !value.equals(Double.NaN)).toList();
    return new Bounds.Leaf(
        ordered.stream().min(order).orElse(null),
        ordered.stream().max(order).orElse(null),
        rows.size() - present.size(),
        rows.size(),
        present.size() - ordered.size());
  }

  private static <T> T any(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private boolean mayMatch(Series series, Statistics bounds) {
    return BoundsPruner.of(Facades.open(series), bounds.items(), Facades.open(arrowbic))
        .test(bounds);
  }
}
