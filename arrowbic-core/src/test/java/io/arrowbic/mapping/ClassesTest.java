package io.arrowbic.mapping;

import static org.assertj.core.api.Assertions.assertThat;

import io.arrowbic.Naming;
import io.arrowbic.annotation.Column;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.column.field.TypeNames;
import java.beans.ConstructorProperties;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.Test;

class ClassesTest extends RoundTripTest {
  record Box<T>(T value) {}

  static class Base<T> {
    static final String IGNORED = "static";
    private T value;
    transient int cache;

    T value() {
      return value;
    }
  }

  static final class Sub extends Base<String> {
    int count;

    static Sub of(String value, int count) {
      Sub sub = new Sub();
      ((Base<String>) sub).value = value;
      sub.count = count;
      sub.cache = count;
      return sub;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Sub that
          && Objects.equals(value(), that.value())
          && count == that.count;
    }

    @Override
    public int hashCode() {
      return count;
    }
  }

  sealed interface Shape {}

  sealed interface Round extends Shape {}

  record Circle(int radius) implements Round {}

  record Square(int side) implements Shape {}

  record Nothing() implements Shape {}

  enum Marker implements Shape {
    DOT,
    CROSS {
      @Override
      public String toString() {
        return "x";
      }
    }
  }

  @Test
  void genericRecordsKeepTheirArguments() {
    record Pair(Box<String> a, Box<Integer> b) {}
    assertRoundTrips(Pair.class, List.of(new Pair(new Box<>("a"), new Box<>(1))));
  }

  @Test
  void aPojoStoresPrivateAndInheritedFieldsOnly() {
    assertThat(arrowbic.schema(Sub.class).getFields())
        .extracting(field -> field.getName() + " " + TypeNames.of(field))
        .containsExactly("value utf8", "count int32");
    assertRoundTrips(Sub.class, List.of(Sub.of("a", 1), Sub.of(null, 2)));
  }

  @Test
  void aSealedHierarchyRoundTrips() {
    assertRoundTrips(
        Shape.class, items(new Circle(1), null, new Square(2), new Nothing(), Marker.CROSS));
    assertThat(Fields.childNames(arrowbic.schema(Shape.class).getFields().get(0)))
        .containsExactlyInAnyOrder("type", "Circle", "Square", "Marker");
  }

  @Test
  void mixedVariantsAreStoredAsTheirParent() {
    assertThat(readAs(Shape.class, new Circle(1), new Square(2)))
        .containsExactly(new Circle(1), new Square(2));
  }

  @Test
  void oneVariantAndItsParentReadAsEachOther() {
    assertThat(readAs(Shape.class, new Circle(1))).containsExactly(new Circle(1));
    try (var shapes = arrowbic.array(Shape.class, List.of(new Circle(1)));
        var circles = shapes.as(Circle.class)) {
      assertThat(circles).containsExactly(new Circle(1));
    }
  }

  static sealed class Animal permits Dog {
    String name = "any";
  }

  static final class Dog extends Animal {
    int tricks = 3;
  }

  @Test
  void aConcreteSealedClassIsAVariantOfItself() {
    assertThat(readAs(Animal.class, new Animal(), new Dog()))
        .hasExactlyElementsOfTypes(Animal.class, Dog.class);
  }

  @Test
  void aVariantOfACustomTypeSurvivesAServiceThatLacksIt() {
    arrowbic =
        builder()
            .map("test.square", Square.class, Integer.class, Square::side, Square::new)
            .build();
    assertRoundTrips(Shape.class, List.of(new Square(2), new Circle(1)));
  }

  @Test
  void anEmptyRecordStaysDistinctFromNull() {
    record Empty() {}
    assertRoundTrips(Empty.class, items(new Empty(), null));
    assertRoundTrips(Empty.class, items(new Empty()));
  }

  @Test
  void anEnumConstantWithABodyNamesItsEnum() {
    assertThat(readAs(Marker.class, Marker.CROSS, Marker.DOT))
        .containsExactly(Marker.CROSS, Marker.DOT);
  }

  @Test
  @SuppressWarnings("JdkObsolete")
  void containersComeBackAsTheirDeclaredKind() {
    record Row(
        SortedSet<String> sorted,
        EnumSet<DayOfWeek> days,
        NavigableMap<Integer, String> map,
        EnumMap<DayOfWeek, Integer> byDay,
        Deque<Integer> deque,
        Collection<String> any,
        ConcurrentMap<String, Long> shared) {}
    Row row =
        new Row(
            new TreeSet<>(List.of("b", "a")),
            EnumSet.noneOf(DayOfWeek.class),
            new TreeMap<>(Map.of(1, "a")),
            new EnumMap<>(Map.of(DayOfWeek.FRIDAY, 5)),
            new LinkedList<>(List.of(2, 1)),
            List.of("x"),
            new ConcurrentHashMap<>(Map.of("k", 1L)));
    assertRoundTrips(Row.class, List.of(row));
    assertThat(readAs(Row.class, row)).containsExactly(row);
  }

  static final class ByNames {
    final String id;
    final List<String> tags = new ArrayList<>();
    int visits;

    ByNames(String id) {
      this.id = id;
    }
  }

  static final class ByAnnotation {
    final int x;
    final int y;

    @ConstructorProperties({"y", "x"})
    ByAnnotation(int first, int second) {
      this.y = first;
      this.x = second;
    }
  }

  @Test
  void constructorsAreMatchedByParameterName() {
    ByNames named = new ByNames("a");
    named.tags.add("t");
    named.visits = 2;
    assertThat(readAs(ByNames.class, named).get(0)).usingRecursiveComparison().isEqualTo(named);
    assertThat(readAs(ByAnnotation.class, new ByAnnotation(1, 2)).get(0))
        .usingRecursiveComparison()
        .isEqualTo(new ByAnnotation(1, 2));
  }

  @Test
  void aReusedObjectIsReadBeforeItChanges() {
    Sub reused = new Sub();
    Iterable<Sub> source =
        () ->
            IntStream.range(0, 3)
                .mapToObj(
                    i -> {
                      reused.count = i;
                      return reused;
                    })
                .iterator();
    try (var array = arrowbic.array(source)) {
      assertThat(array).extracting(sub -> sub.count).containsExactly(0, 1, 2);
    }
  }

  @Test
  void namesFollowTheStrategyUnlessDeclared() {
    record Row(
        long orderId,
        String baseURLPath,
        @Column(name = "Kept") int other,
        @Column(ignore = true) Thread worker) {}
    arrowbic = builder().naming(Naming.SNAKE_CASE).build();
    assertThat(arrowbic.schema(Row.class).getFields())
        .extracting(Field::getName)
        .containsExactly("order_id", "base_url_path", "Kept");
    assertThat(readAs(Row.class, new Row(1, "a", 2, Thread.currentThread())))
        .containsExactly(new Row(1, "a", 2, null));
  }

  static final class Price {
    final long cents;
    final List<String> tags;
    String note;

    Price(long cents, List<String> tags, String note) {
      this.cents = cents * 100;
      this.tags = List.copyOf(tags);
      this.note = note == null ? "none" : note;
    }
  }

  @Test
  void whatAConstructorChangesIsSetBackButItsCopiesStay() {
    Price price = new Price(3, List.of("a"), "x");
    price.note = null;
    Price back = readAs(Price.class, price).get(0);
    assertThat(back).usingRecursiveComparison().isEqualTo(price);
    assertThat(back.tags).isUnmodifiable();
  }

  static final class Tags extends ArrayList<String> {
    private static final long serialVersionUID = 1;

    Tags() {
      add("always");
    }
  }

  record Page(Tags tags) implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return tags.iterator();
    }
  }

  @Test
  void anIterableRecordIsARecordAndAFilledContainerIsNotFilledTwice() {
    assertThat(readAs(Page.class, new Page(new Tags())).get(0).tags()).containsExactly("always");
  }

  static class Outer {
    private int value = 1;
  }

  static final class Shadowing extends Outer {
    int value = 2;
  }

  @Test
  void aShadowedFieldCanBeRenamedAlone() {
    arrowbic = builder().column(Outer.class, "value", c -> c.withName("outer")).build();
    Shadowing back = readAs(Shadowing.class, new Shadowing()).get(0);
    assertThat(List.of(((Outer) back).value, back.value)).containsExactly(1, 2);
  }

  sealed interface Outcome<T> {
    record Done<T>(T value) implements Outcome<T> {}

    record Failed<T>(String reason) implements Outcome<T> {}
  }

  @Test
  void voidIsATypeArgumentLikeAnyOther() {
    record Job(Outcome<Void> outcome) {}
    assertRoundTrips(
        Job.class, List.of(new Job(new Outcome.Done<>(null)), new Job(new Outcome.Failed<>("no"))));
  }

  @Test
  void aDeclarationReachesTheArgumentsOfAGenericClass() {
    record Span<T>(T from, List<T> stops, Instant noted) {}
    record Lease(
        @Column(unit = ChronoUnit.MICROS) Span<Instant> span,
        @Column(unit = ChronoUnit.MICROS) Outcome<Instant> end) {}
    Instant far = Instant.parse("9999-12-31T00:00:00Z");
    Span<Instant> span = new Span<>(far, List.of(far), Instant.ofEpochSecond(0, 1));
    assertRoundTrips(Lease.class, List.of(new Lease(span, new Outcome.Done<>(far))));
  }
}
