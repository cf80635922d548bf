package io.arrowbic.array;

import static io.arrowbic.series.Series.col;
import static org.assertj.core.api.Assertions.assertThat;

import io.arrowbic.annotation.Column;
import io.arrowbic.series.Series;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SeriesTest extends OperationTest {
  record Pair(int a, int b) {}

  record Truths(Boolean p, Boolean q) {}

  private final ArrowbicArray<Pair> pairs =
      array(Pair.class, new Pair(4, 7), new Pair(5, 8), new Pair(6, 9));

  @Test
  void aNewColumnOfListsOrMapsTakesItsTypeFromWhatTheyHold() {
    record Id(int id) {}
    Map<String, List<Integer>> tags = Map.of("a", List.of(1, 2, 3), "b", List.of());
    try (ArrowbicArray<Id> ids = arrowbic.array(List.of(new Id(1), new Id(2), new Id(3)));
        ArrowbicArray<Object> wider = ids.with("tags", Series.of(Map.of(0, tags, 2, Map.of())))) {
      assertThat(wider.column("tags").toList()).containsExactly(tags, null, Map.of());
      assertRefused(() -> ids.with("x", Series.of(Map.of(0, List.of(1, "a")))), "one class");
    }
  }

  @Test
  void rowsThatAMaskKeepsRememberTheirPositions() {
    Series kept = col("a").where(col("b").gt(7));

    assertThat(values(pairs, col("b").gt(7))).containsExactly(false, true, true);
    assertThat(evaluate(pairs, kept)).isEqualTo(Map.of(1, 5, 2, 6));
    assertThat(evaluate(pairs, kept.plus(Series.of(Map.of(0, 1, 2, 10L)))))
        .isEqualTo(Map.of(2, 16L));
    assertThat(json(pairs.with("mult", kept.times(2))))
        .containsExactly(
            "{'a':4,'b':7,'mult':null}", "{'a':5,'b':8,'mult':10}", "{'a':6,'b':9,'mult':12}");
  }

  @Test
  void anExistingColumnKeepsItsTypeAndItsOtherRows() {
    ArrowbicArray<Pair> changed = pairs.with("b", Series.of(Map.of(1, 80, 2, 90L)));

    assertThat(items(changed)).containsExactly(new Pair(4, 7), new Pair(5, 80), new Pair(6, 90));
    assertThat(changed.field()).isEqualTo(pairs.field());
    assertThat(items(pairs.<Pair>with("a", col("b").times(2.0))))
        .map(Pair::a)
        .containsExactly(14, 16, 18);
  }

  @Test
  void aValueThatDoesNotFitAnExistingColumnNamesItsRow() {
    assertRefused(
        () -> pairs.with("b", Series.of(Map.of(2, 1L << 40))), "b at row 2", "1099511627776");
    assertRefused(
        () -> pairs.with("b", col("a").div(2.0).where(col("a").gt(4))), "b at row 1", "2.5");
    assertRefused(() -> pairs.with("b", Series.of(Map.of(1, "eight"))), "b at row 1", "eight");
    assertRefused(
        () -> pairs.with("b", Series.constant(null).where(col("a").eq(6))), "b at row 2", "null");
  }

  @Test
  void aNewColumnMayHoldAnyValues() {
    ArrowbicArray<Object> added = keep(pairs.with("other", Series.of(Map.of(1, new Pair(0, 1)))));

    assertThat(json(keep(added.with("copy", col("other"))).select("copy.b")))
        .containsExactly("{'copy':null}", "{'copy':{'b':1}}", "{'copy':null}");
    assertThat(evaluate(pairs, Series.of(Map.of(0, 1, 1, 2.5)))).isEqualTo(Map.of(0, 1.0, 1, 2.5));
    assertRefused(() -> pairs.with("x", Series.of(Map.of(0, 1, 1, "a"))), "one class");
  }

  @Test
  void aRegisteredClassDoesNotHideANewColumn() {
    ArrowbicArray<Pair> registered =
        keep(arrowbic.newBuilder().item(Pair.class).build().array(pairs.toList()));

    assertThat(items(registered.with("c", Series.constant(1))).get(0).toString()).contains("c=1");
    assertThat(items(registered.select("b")).get(0).toString()).endsWith("[b=7]");
  }

  @Test
  void nullFollowsSql() {
    ArrowbicArray<Truths> truths =
        array(
            Truths.class,
            new Truths(true, null),
            new Truths(false, null),
            new Truths(null, null),
            null);

    assertThat(values(truths, col("p").and(col("q")))).containsExactly(null, false, null, null);
    assertThat(values(truths, col("q").or(col("p")))).containsExactly(true, null, null, null);
    assertThat(values(truths, col("p").not())).containsExactly(false, true, null, null);
    assertThat(values(truths, col("p").isNull())).containsExactly(false, false, true, true);
    assertThat(values(truths, col(List.of()).isNotNull())).containsExactly(true, true, true, false);
    assertThat(values(truths, col("p").isIn(true, null))).containsExactly(true, null, null, null);
    assertThat(values(truths, col("p").eq(null))).containsOnlyNulls();
    assertThat(values(pairs, col("a").plus(null))).containsOnlyNulls();
    assertThat(values(pairs, col("a").isIn(List.of()))).containsOnly(false);
  }

  @Test
  void arithmeticWidensAsJavaDoes() {
    assertThat(values(pairs, col("b").div(col("a")))).containsExactly(1, 1, 1);
    assertThat(values(pairs, Series.constant(-9L).mod(col("a")))).containsExactly(-1L, -4L, -3L);
    assertThat(values(pairs, col("a").minus(0.5f))).containsExactly(3.5f, 4.5f, 5.5f);
    assertThat(values(pairs, col("a").div(0.0))).containsOnly(Double.POSITIVE_INFINITY);
    assertThat(values(pairs, col("a").times(BigInteger.TWO.pow(70))).get(0))
        .isEqualTo(BigInteger.TWO.pow(72));
    assertThat(values(pairs, col("a").times(new BigDecimal("1.10")).plus(0.1)).get(0))
        .isEqualTo(new BigDecimal("4.50"));
  }

  @Test
  void overflowAndDivisionByZeroNameTheRow() {
    assertRefused(() -> pairs.evaluate(col("a").plus(Integer.MAX_VALUE - 4)), "row 1", "overflow");
    assertRefused(
        () -> pairs.filter(col("a").times(Long.MAX_VALUE / 5).gt(0)), "row 2", "overflow");
    assertRefused(
        () -> pairs.evaluate(Series.constant(Long.MIN_VALUE).div(col("a").minus(5))),
        "row 0",
        "overflow");
    assertRefused(
        () -> pairs.with("c", col("b").mod(col("a").minus(5))), "row 1", "division by zero");
    assertRefused(
        () -> pairs.evaluate(col("a").plus(new BigDecimal("1E+999999999"))), "row 0", "overflow");
  }

  @Test
  void aRowThatIsLeftOutRaisesNoError() {
    Series divisor = col("a").minus(5);
    Series quotient = col("b").div(divisor);

    assertThat(evaluate(pairs, quotient.where(divisor.ne(0)))).isEqualTo(Map.of(0, -7, 2, 9));
    assertThat(items(pairs.filter(divisor.ne(0).and(quotient.gt(0)))))
        .containsExactly(new Pair(6, 9));
  }

  @Test
  void timesMoveByDurationsAndSubtract() {
    record Span(@Column(unit = ChronoUnit.MILLIS) Instant start, Instant end) {}
    Instant start = Instant.parse("2024-01-01T00:00:00Z");
    ArrowbicArray<Span> spans = array(Span.class, new Span(start, start.plusNanos(5)));

    assertThat(values(spans, col("end").minus(col("start")))).containsExactly(Duration.ofNanos(5));
    assertThat(values(spans, col("start").plus(Duration.ofDays(1))))
        .containsExactly(start.plusSeconds(86_400));
    assertThat(values(spans, col("start").lt(col("end")))).containsExactly(true);
    assertRefused(() -> spans.with("start", col("end")), "start at row 0");
    assertRefused(() -> spans.evaluate(col("end").plus(Duration.ofDays(365_000))), "overflow");
  }

  @Test
  void mistakesNameWhatWasExpected() {
    record Deep(Pair inner, List<Pair> many, String price) {}
    ArrowbicArray<Deep> none = array(Deep.class);

    assertRefused(
        () -> none.filter(col("prise").isNull()),
        "no column \"prise\"",
        "Nearest names: \"price\"");
    assertRefused(() -> none.sort("inner.c"), "\"inner\" has no \"c\"", "\"a\", \"b\"");
    assertRefused(() -> none.column("price.cents"), "\"price\"", "no members");
    assertRefused(() -> none.with("iner.c", col("price")), "Nearest names: \"inner\"");
    assertRefused(() -> none.filter(col("price").gt(3)), "expected text", "Integer 3");
    assertRefused(() -> none.filter(col("price").eq("\ud800")), "price");
    assertRefused(() -> none.filter(col("price").eq(col("inner.a"))), "text and an integer");
    assertRefused(() -> none.filter(col("inner.a")), "expected a boolean");
    assertRefused(() -> none.evaluate(col("price").plus(1)), "expected numbers");
    assertRefused(() -> none.filter(col("many.a").gt(1)), "through a list");
    assertRefused(() -> none.filter(col("inner").lt(new Pair(1, 2))), "no order");
    assertRefused(() -> none.sort("many"), "Cannot sort by \"many\"");
    assertRefused(() -> pairs.with("b", Series.of(Map.of(3, 1))), "position 3", "3 rows");
    assertRefused(() -> pairs.filter(Series.of(Map.of(-1, true))), "position -1");
    assertRefused(
        () -> IntStream.range(0, 600).mapToObj(col("a")::eq).reduce(Series::or).orElseThrow(),
        "isIn");
  }
}
