package io.arrowbic.array;

import static io.arrowbic.series.Series.col;
import static io.arrowbic.series.Series.constant;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.arrowbic.Arrowbic;
import io.arrowbic.internal.column.copy.ColumnParts;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.column.field.Layouts;
import io.arrowbic.series.Series;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A filter that works on the stored bytes keeps the rows that plain Java would. */
class StoredFiltersTest extends OperationTest {
  private static final int UNORDERED = 2;
  private static final List<Object> NUMBERS =
      listOf(
          0,
          -1,
          1,
          127,
          200,
          0.5,
          -0.5,
          0.0,
          -0.0,
          0.1,
          Long.MIN_VALUE,
          Long.MAX_VALUE,
          1e30,
          -1e30,
          Double.NaN,
          Double.POSITIVE_INFINITY,
          Double.NEGATIVE_INFINITY,
          new BigDecimal("1e-400"),
          new BigDecimal("-1e400"),
          4_000_000_000L);
  private static final List<Object> TEXTS =
      listOf(
          "",
          "a",
          "a\0",
          "b",
          "é",
          "\uffff",
          "😀",
          "abcdefg",
          "abcdefgh",
          "abcdefghi",
          "abcdefghé",
          "abcdefgh-one-stuvwxyz",
          "abcdefgh-two-stuvwxyz");

  private final Arrowbic roomy = Arrowbic.builder().allocator(allocator).build();

  record Cell(int id, Object value) {}

  record Kind(ArrowType type, List<Object> values, List<Object> literals) {
    @Override
    public String toString() {
      return type.toString();
    }
  }

  /** A condition, and what it is for a value: true, false or null. */
  private record Condition(Series series, Function<Object, Boolean> truth) {}

  static Stream<Kind> kinds() {
    BigInteger top = BigInteger.TWO.pow(64).subtract(BigInteger.ONE);
    return Stream.of(
        new Kind(new ArrowType.Int(8, true), listOf(-128, -1, 0, 1, 127), NUMBERS),
        new Kind(new ArrowType.Int(8, false), listOf(0, 1, 127, 200, 255), NUMBERS),
        new Kind(new ArrowType.Int(32, true), listOf(Integer.MIN_VALUE, -1, 0, 200), NUMBERS),
        new Kind(new ArrowType.Int(32, false), listOf(0L, 1L, 4_000_000_000L), NUMBERS),
        new Kind(
            new ArrowType.Int(64, true), listOf(Long.MIN_VALUE, -1L, 0L, Long.MAX_VALUE), NUMBERS),
        new Kind(new ArrowType.Int(64, false), listOf(BigInteger.ONE, top), NUMBERS),
        new Kind(
            new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE),
            listOf(Float.NaN, -0f, 0f, 0.5f, -1f, Float.MIN_VALUE, Float.NEGATIVE_INFINITY),
            NUMBERS),
        new Kind(
            new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE),
            listOf(
                Double.NaN,
                Double.longBitsToDouble(-1),
                -0.0,
                0.0,
                0.1,
                -0.5,
                0x1p63,
                -Double.MIN_VALUE,
                Double.POSITIVE_INFINITY,
                Double.NEGATIVE_INFINITY),
            NUMBERS),
        new Kind(ArrowType.Utf8.INSTANCE, TEXTS, TEXTS),
        new Kind(ArrowType.LargeUtf8.INSTANCE, TEXTS, TEXTS),
        new Kind(ArrowType.Utf8View.INSTANCE, TEXTS, TEXTS));
  }

  private static int compare(Object a, Object b) {
    if (a instanceof String text) {
      return Integer.signum(
          Arrays.compareUnsigned(text.getBytes(UTF_8), ((String) b).getBytes(UTF_8)));
    } else if (Double.isNaN(beyond(a)) || Double.isNaN(beyond(b))) {
      return UNORDERED;
    }
    return beyond(a) != 0 || beyond(b) != 0
        ? Double.compare(beyond(a), beyond(b))
        : exact(a).compareTo(exact(b));
  }

  /** NaN or an infinity as it is, and 0 for any other number. */
  private static double beyond(Object number) {
    double value = isFloating(number) ? ((Number) number).doubleValue() : 0;
    return Double.isFinite(value) ? 0 : value;
  }

  private static boolean isFloating(Object number) {
    return number instanceof Double || number instanceof Float;
  }

  private static BigDecimal exact(Object number) {
    return isFloating(number)
        ? new BigDecimal(((Number) number).doubleValue())
        : new BigDecimal(number.toString());
  }

  private static Condition comparison(Series series, Object literal, IntPredicate holds) {
    return new Condition(
        series, value -> value == null ? null : holds.test(compare(value, literal)));
  }

  private static List<Condition> conditions(Series value, Kind kind, Random random) {
    List<Condition> all = new ArrayList<>();
    for (Object literal : kind.literals) {
      all.add(comparison(value.eq(literal), literal, sign -> sign == 0));
      all.add(comparison(value.ne(literal), literal, sign -> sign != 0));
      all.add(comparison(value.lt(literal), literal, sign -> sign == -1));
      all.add(comparison(value.le(literal), literal, sign -> sign <= 0));
      all.add(comparison(value.gt(literal), literal, sign -> sign == 1));
      all.add(comparison(value.ge(literal), literal, sign -> sign == 0 || sign == 1));
      List<Object> members = kind.literals.stream().filter(any -> random.nextInt(3) == 0).toList();
      all.add(
          new Condition(
              value.isIn(members),
              own ->
                  own == null
                      ? null
                      : members.stream().anyMatch(member -> compare(own, member) == 0)));
    }
    all.add(new Condition(value.isNull(), own -> own == null));
    for (int i = 0; i < 30; i++) {
      Condition a = all.get(all.size() - 1 - random.nextInt(i % 2 == 0 ? all.size() : 3));
      Condition b = all.get(random.nextInt(all.size()));
      all.add(new Condition(b.series.not(), b.truth.andThen(t -> t == null ? null : !t)));
      all.add(new Condition(b.series.or(a.series), own -> connect(true, a, b, own)));
      all.add(new Condition(b.series.and(a.series), own -> connect(false, a, b, own)));
    }
    return all;
  }

  private static Boolean connect(Boolean decisive, Condition a, Condition b, Object value) {
    List<Boolean> both = Arrays.asList(a.truth.apply(value), b.truth.apply(value));
    return both.contains(decisive) ? decisive : both.contains(null) ? null : (Boolean) !decisive;
  }

  private ArrowbicArray<Object> cells(Field value, List<Cell> cells) {
    return keep(
        roomy.array(
            Fields.struct("", List.of(Fields.required("id", new ArrowType.Int(32, true)), value)),
            cells));
  }

  private static int[] ids(ArrowbicArray<?> array, Series condition) {
    try (ArrowbicArray<?> kept = array.filter(condition)) {
      return kept.column("id").toIntArray();
    }
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void eachConditionKeepsTheRowsThatJavaWould(Kind kind) {
    Random random = new Random(1);
    Field plain = Fields.nullable("value", kind.type);
    List<Cell> cells =
        IntStream.range(0, 90)
            .mapToObj(
                i ->
                    new Cell(
                        i, i >= 40 && i % 3 == 0 ? null : kind.values.get(i % kind.values.size())))
            .toList();
    List<Cell> seen = cells.subList(3, 89);
    List<ArrowbicArray<Object>> forms = new ArrayList<>();
    for (Field field : List.of(plain, Layouts.indexed(plain))) {
      ArrowbicArray<Object> whole =
          keep(cells(field, cells.subList(0, 40)).concat(cells(field, cells.subList(40, 90))));
      forms.add(keep(whole.slice(3, 89)));
    }

    List<Condition> conditions = conditions(col("value"), kind, random);
    // An operand that is no bare column is decoded before it is compared.
    conditions.addAll(conditions(col("value").where(col("id").ge(0)), kind, random));
    for (Condition condition : conditions) {
      int[] expected =
          seen.stream()
              .filter(cell -> Boolean.TRUE.equals(condition.truth.apply(cell.value)))
              .mapToInt(Cell::id)
              .toArray();
      for (ArrowbicArray<Object> array : forms) {
        assertThat(ids(array, condition.series)).as("%s", condition.series).isEqualTo(expected);
      }
    }
  }

  @Test
  void aConditionThatIsAlwaysNullKeepsNothing() {
    ArrowbicArray<Object> array =
        cells(Fields.nullable("value", ArrowType.Null.INSTANCE), List.of(new Cell(1, null)));

    for (Series unknown : List.of(constant(null), col("value"), col("value").eq(1))) {
      assertThat(ids(array, unknown)).isEmpty();
      assertThat(ids(array, col("id").eq(1).and(unknown))).isEmpty();
      assertThat(ids(array, unknown.or(col("id").eq(1)))).containsExactly(1);
    }
  }

  @Test
  void anArrayThatIsWorkedOnInPartsKeepsItsOrderAndItsRowNumbers() {
    record Reading(int id, String tag, boolean odd) {}
    int count = 2 * ColumnParts.ROWS + 77;
    List<Reading> all =
        IntStream.range(0, count)
            .mapToObj(i -> new Reading(i, i % 11 == 0 ? null : "é" + i % 5, i % 2 == 1))
            .toList();
    ArrowbicArray<Reading> array = keep(keep(roomy.array(Reading.class, all)).slice(5, count));
    List<Reading> seen = all.subList(5, count);
    int[] rows = new Random(1).ints(ColumnParts.ROWS + 9, 0, seen.size()).toArray();

    assertThat(items(array.filter(col("tag").eq("é3").and(col("id").ge(9)))))
        .isEqualTo(seen.stream().filter(row -> "é3".equals(row.tag) && row.id >= 9).toList());
    assertThat(items(array.take(rows))).isEqualTo(IntStream.of(rows).mapToObj(seen::get).toList());
    assertRefused(
        () -> array.filter(constant(1).div(col("id").mod(200_000)).eq(0)),
        "at row 199995: division by zero");
  }
}
