package io.arrowbic.mapping;

import static java.time.temporal.ChronoUnit.MICROS;
import static java.time.temporal.ChronoUnit.MILLIS;
import static java.time.temporal.ChronoUnit.NANOS;
import static java.time.temporal.ChronoUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.collect.EvictingQueue;
import io.arrowbic.ArrowbicBuilder;
import io.arrowbic.annotation.Column;
import io.arrowbic.annotation.ColumnOptions;
import io.arrowbic.annotation.Fallback;
import io.arrowbic.io.ItemWriter;
import io.arrowbic.value.IntEnum;
import io.arrowbic.value.Tensor;
import io.arrowbic.value.TypeRef;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Classes that cannot be bound. */
class DeclarationRemediesTest extends RemedyTest {
  record Other(int other) {}

  @Test
  void aUnitThatArrowLacks() {
    record Days(@Column(unit = ChronoUnit.DAYS) Instant value) {}
    assertRefused(new Days(Instant.EPOCH), "NANOS, MICROS, MILLIS or SECONDS");
    for (ChronoUnit unit : List.of(NANOS, MICROS, MILLIS, SECONDS)) {
      with(
          builder().column(Days.class, "value", options -> options.withUnit(unit)),
          () -> assertKept(new Days(Instant.EPOCH)));
    }
  }

  @Test
  void aDecimalThatIsDeclaredWrongly() {
    record OnDouble(@Column(precision = 18, scale = 2) double value) {}
    record OnlyScale(@Column(scale = 2) BigDecimal value) {}
    record TooWide(@Column(precision = 77) BigDecimal value) {}
    record Sound(@Column(precision = 18, scale = 2) BigDecimal value) {}
    record Limits(
        @Column(precision = 1) BigDecimal least,
        @Column(precision = 76, scale = 76) BigDecimal most) {}
    assertRefused(new OnDouble(1), "Declare the field as a BigDecimal");
    assertRefused(new OnlyScale(null), "@Column(precision = 18, scale = 2)");
    assertRefused(new TooWide(null), "from 1 to 76, and a scale from 0 to the precision");
    assertKept(
        new Sound(new BigDecimal("1.50")), new Limits(BigDecimal.ONE, BigDecimal.valueOf(1, 76)));
  }

  @Test
  void aShapeWithNoElements() {
    record NoInts(@Column(shape = 0) int[] value) {}
    record NoTensor(@Column(shape = 0) Tensor<Integer> value) {}
    record Sound(@Column(shape = 1) int[] ints, @Column(shape = 1) Tensor<Integer> tensor) {}
    assertRefused(new NoInts(null), "Declare positive dimensions");
    assertRefused(new NoTensor(null), "Declare positive dimensions");
    assertKept(new Sound(new int[1], Tensor.of(Integer.class, new int[1], 1)));
  }

  @Test
  void aDeclarationThatAppliesToNothing() {
    record Inner(Instant time) {}
    record Outer(@Column(unit = MILLIS) Inner value) {}
    record Removed(Inner value) {}
    record Moved(@Column(unit = MILLIS) Instant time) {}
    record Holder(Moved value) {}
    assertRefused(new Outer(null), "Remove it, or move it to the field that holds a time");
    assertKept(new Removed(new Inner(Instant.EPOCH)), new Holder(new Moved(Instant.EPOCH)));
  }

  @Test
  void anOptionalInAnOptional() {
    record Twice(Optional<Optional<String>> value) {}
    record Inner(Optional<String> value) {}
    record Wrapped(Optional<Inner> value) {}
    assertRefused(new Twice(Optional.empty()), "Wrap the inner one in a record");
    assertKept(
        new Wrapped(Optional.empty()), new Wrapped(Optional.of(new Inner(Optional.empty()))));
  }

  @Test
  void aDefaultThatIsNoValueOfItsField() {
    record Wrong(@Column(defaultValue = "one") int value) {}
    record Mended(@Column(defaultValue = "1") int value) {}
    assertUnreadable(new Other(0), Wrong.class, "Mend it", "column(...) and withDefault");
    assertReads(new Other(0), new Mended(1));
    with(
        builder().column(Wrong.class, "value", options -> options.withDefault(1)),
        () -> assertReads(new Other(0), new Wrong(1)));
  }

  @Test
  void aDefaultMayHaveAnExponent() {
    record Large(
        @Column(defaultValue = "1e30") double wide,
        @Column(defaultValue = "1e30") float narrow,
        @Column(defaultValue = "-1.7976931348623157E308") Double least,
        @Column(defaultValue = "[1e30, 3.4028235E38]") List<Float> several) {}
    record Cut(@Column(defaultValue = "1.00000001e30") float value) {}
    assertReads(
        new Other(0), new Large(1e30, 1e30f, -Double.MAX_VALUE, List.of(1e30f, Float.MAX_VALUE)));
    assertUnreadable(new Other(0), Cut.class, "is not a float");
  }

  enum Twins implements IntEnum {
    A,
    B;

    @Override
    public long value() {
      return 1;
    }
  }

  enum Apart implements IntEnum {
    A,
    B;

    @Override
    public long value() {
      return this == A ? 1 : 2;
    }
  }

  enum Named {
    A,
    B
  }

  enum TwoFallbacks {
    @Fallback
    A,
    @Fallback
    B
  }

  enum OneFallback {
    @Fallback
    A,
    B
  }

  @Test
  void constantsThatCannotBeToldApart() {
    assertRefused(Twins.B, "a value of its own, or drop IntEnum");
    assertKept(Apart.B, Named.B);
    assertRefused(TwoFallbacks.B, "Mark one");
    assertKept(OneFallback.B);
  }

  sealed interface Clashing {}

  @JsonTypeName("type")
  record Kind(int id) implements Clashing {}

  sealed interface Shape {}

  @JsonTypeName("dot")
  record Dot(int x) implements Shape {}

  @Test
  void aVariantWithTheNameOfTheTag() {
    assertRemedy(() -> arrowbic.schema(Clashing.class), "Rename it");
    assertRoundTrips(Shape.class, List.of(new Dot(1)));
  }

  interface Animal {}

  record Cat(String name) implements Animal {}

  @Test
  void anOpenInterface() {
    record Pet(Animal value) {}
    record Sealed(Shape value) {}
    record Concrete(Cat value) {}
    Pet pet = new Pet(new Cat("c"));
    assertRefused(pet, "Make it sealed", "subtypes(...)", "a concrete class", "map(...)");
    assertKept(new Sealed(new Dot(1)));
    with(builder().subtypes(Animal.class, Cat.class), () -> assertKept(pet));
    assertKept(new Concrete(new Cat("c")));
    with(
        builder().map("test.animal", Animal.class, String.class, cat -> ((Cat) cat).name, Cat::new),
        () -> assertKept(pet));
  }

  @Test
  void aClassThatCannotBeTakenApart() {
    record Saved(Path value) {}
    record Ignored(int id, @Column(ignore = true) Path value) {}
    Saved saved = new Saved(Path.of("a"));
    assertThatThrownBy(() -> arrowbic.schema(Saved.class))
        .hasMessageContainingAll("through map(...)", "@Column(ignore = true)")
        .hasMessageNotContaining("json");
    with(
        builder().map("test.path", Path.class, String.class, Path::toString, Path::of),
        () -> assertKept(saved));
    assertReads(new Ignored(1, saved.value), new Ignored(1, null));
  }

  static final class Page extends ArrayList<String> {
    private static final long serialVersionUID = 1;
    final int total;

    Page(List<String> elements, int total) {
      super(elements);
      this.total = total;
    }
  }

  @Test
  void aContainerWithFieldsOfItsOwn() {
    record Result(Page value) {}
    record Parts(List<String> elements, int total) {}
    Result result = new Result(new Page(List.of("a"), 7));
    for (Class<?> type : List.of(Result.class, Page.class)) {
      assertThatThrownBy(() -> arrowbic.schema(type))
          .hasMessageContainingAll("map(...)", "a record of its elements and those fields")
          .hasMessageNotContaining("Declare a List");
    }
    arrowbic =
        builder()
            .map(
                "test.page",
                Page.class,
                Parts.class,
                page -> new Parts(List.copyOf(page), page.total),
                parts -> new Page(parts.elements, parts.total))
            .build();
    assertKept(result);
    assertThat(readAs(Result.class, result).get(0).value.total).isEqualTo(7);
  }

  @Test
  void aContainerOfTheJdkOrALibrary() {
    record Queued(BlockingQueue<String> value) {}
    record Evicting(EvictingQueue<String> value) {}
    record Listed(List<String> value) {}
    BlockingQueue<String> queue = new LinkedBlockingQueue<>(List.of("a"));
    assertRefused(new Queued(queue), "Declare a List, a Set or a Map", "map(...)");
    assertRefused(new Evicting(null), "Declare a List, a Set or a Map");
    assertKept(new Listed(List.copyOf(queue)));
    arrowbic =
        builder()
            .map(
                "test.queue",
                new TypeRef<BlockingQueue<String>>() {},
                new TypeRef<List<String>>() {},
                List::copyOf,
                LinkedBlockingQueue::new)
            .build();
    try (var array = arrowbic.array(List.of(new Queued(queue)))) {
      assertThat(array.get(0).value).containsExactly("a");
    }
  }

  record Box<T>(T value) {}

  @Test
  void anItemTypeThatSaysTooLittle(@TempDir Path directory) {
    assertRemedy(() -> arrowbic.schema(Object.class), "a concrete type, a sealed type or JsonNode");
    assertKept(new Other(1));
    assertRoundTrips(Shape.class, List.of(new Dot(1)));
    assertRoundTrips(JsonNode.class, List.of(TextNode.valueOf("a")));
    assertRemedy(
        () -> arrowbic.schema(Box.class),
        "pass a TypeRef",
        "write their array",
        "writer(path, field)");
    assertRoundTrips(new TypeRef<Box<String>>() {}, List.of(new Box<>("a")));

    Path path = directory.resolve("items." + formats().get(0));
    try (var array = arrowbic.array(List.of(new Other(1)));
        var unnamed = files().fromBytes(files().toBytes(array));
        var whole = files().fromBytes(files().toBytes(unnamed), Other.class)) {
      try (ItemWriter<Object> writer = files().writer(path, unnamed.field())) {
        unnamed.forEach(writer::write);
        writer.commit();
      }
      try (var single = files().read(path, Other.class)) {
        assertThat(single.toList()).isEqualTo(whole.toList()).containsExactly(new Other(1));
      }
    }
  }

  record Nest<T>(T value, Nest<List<T>> deeper) {}

  @Test
  void aTypeThatGrowsAtEachLevel() {
    record Holder(Nest<String> nest) {}
    record ById(int id, String value, Integer deeper) {}
    Holder holder = new Holder(new Nest<>("a", null));
    assertRefused(holder, "by id", "@Column(ignore = true)", "map(...)");
    assertKept(new ById(1, "a", 2));
    with(builder().column(Nest.class, "deeper", ColumnOptions::ignore), () -> assertKept(holder));
    with(
        builder()
            .map(
                "test.nest",
                new TypeRef<Nest<String>>() {},
                String.class,
                Nest::value,
                value -> new Nest<>(value, null)),
        () -> assertKept(holder));
  }

  @Test
  void twoTypesOfOneName() {
    Function<String, ArrowbicBuilder> both =
        name ->
            builder()
                .map("test.cat", Cat.class, String.class, Cat::name, Cat::new)
                .map(name, Other.class, Integer.class, Other::other, Other::new);
    assertRemedy(both.apply("test.cat")::build, "give each type a name of its own");
    with(both.apply("test.other"), () -> assertKept(new Cat("c"), new Other(1)));
  }
}
