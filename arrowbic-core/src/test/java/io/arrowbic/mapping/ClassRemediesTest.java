package io.arrowbic.mapping;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.arrowbic.ArrowbicBuilder;
import io.arrowbic.annotation.Column;
import io.arrowbic.annotation.ColumnOptions;
import io.arrowbic.annotation.Fallback;
import io.arrowbic.ipc.Ipc;
import java.beans.ConstructorProperties;
import java.time.DayOfWeek;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Classes that cannot be stored as they are written, each with the ways out that it is told. */
@SuppressWarnings({"unused", "EffectivelyPrivate"})
class ClassRemediesTest extends RemedyTest {
  private void assertUnbound(Class<?> type, String... phrases) {
    assertRemedy(() -> arrowbic.schema(type), phrases);
  }

  private <T> ArrowbicBuilder asText(
      Class<T> type, Function<T, String> to, Function<String, T> from) {
    return builder().map("test.text", type, String.class, to, from);
  }

  static final class Mode {
    static final Mode ON = new Mode();
    static final Mode OFF = new Mode();

    private Mode() {}
  }

  @Test
  void constantsThatLookAlike() {
    enum Enumerated {
      ON,
      OFF
    }
    record Lamp(int id, Mode mode) {}
    assertRefused(new Lamp(1, Mode.OFF), "an enum", "map(...)", "ignore = true");
    assertKept(Enumerated.OFF);
    with(
        asText(
            Mode.class,
            mode -> mode == Mode.ON ? "on" : "off",
            name -> name.equals("on") ? Mode.ON : Mode.OFF),
        () ->
            assertThat(readAs(Lamp.class, new Lamp(1, Mode.OFF)))
                .containsExactly(new Lamp(1, Mode.OFF)));
    with(
        builder().column(Lamp.class, "mode", ColumnOptions::ignore),
        () -> assertReads(new Lamp(1, Mode.OFF), new Lamp(1, null)));
  }

  static final class Bits {
    transient long bits;

    static Bits of(String text) {
      Bits made = new Bits();
      made.bits = Long.parseLong(text);
      return made;
    }
  }

  static final class DeclaredTransient {
    int other;
    @Column transient int value = 3;
  }

  @Test
  void stateInTransientFields() {
    assertUnbound(Bits.class, "map(...)", "only a cache");
    with(
        asText(Bits.class, one -> String.valueOf(one.bits), Bits::of),
        () -> assertThat(readAs(Bits.class, Bits.of("5")).get(0).bits).isEqualTo(5));
    with(builder().column(Bits.class, "bits", ColumnOptions::ignore), () -> assertKept(new Bits()));
    assertUnbound(DeclaredTransient.class, "Remove the declaration, or the modifier");
    assertKept(new NoModifier());
  }

  static final class NoModifier {
    transient int undeclared;
    @Column int value = 3;
  }

  @SuppressWarnings("ClassCanBeStatic")
  final class Inner {
    int value = System.identityHashCode(ClassRemediesTest.this);
  }

  static final class Parsed {
    final long cents;
    final transient String shown;

    Parsed(String amount) {
      cents = Long.parseLong(amount);
      shown = amount;
    }
  }

  static final class WithNames {
    final long cents;
    final transient String shown;

    @ConstructorProperties("cents")
    WithNames(long amount) {
      cents = amount;
      shown = String.valueOf(amount);
    }
  }

  @Test
  void noWayToMakeAnObject() {
    assertUnbound(Inner.class, "static nested class or a record");
    assertKept(new NoModifier(), new Count(1));
    assertUnbound(Parsed.class, "no arguments", "@ConstructorProperties", "map(...)");
    assertThat(readAs(WithNames.class, new WithNames(5)).get(0).shown).isEqualTo("5");
    with(asText(Parsed.class, one -> one.shown, Parsed::new), () -> assertKept(new Parsed("5")));
  }

  record Count(int value) {}

  @Test
  void aFieldThatIsLeftOutAndRequired() {
    record Login(String name, @JsonIgnore String token) {
      Login {
        Objects.requireNonNull(token);
      }
    }
    assertRefused(new Login("a", "t"), "do without it", "defaultValue", "bare @Column");
    with(
        builder().column(Login.class, "token", c -> c.ignore().withDefault("-")),
        () -> assertReads(new Login("a", "t"), new Login("a", "-")));
    with(builder().column(Login.class, "token", c -> c), () -> assertKept(new Login("a", "t")));
  }

  static class Base {
    int value = 1;
  }

  static final class Derived extends Base {
    int more = 2;
  }

  sealed interface Shape {}

  record Dot(int value) implements Shape {}

  record Dash(int value) implements Shape {}

  @Test
  void anObjectOfAnotherClass() {
    record AsBase(Base value) {}
    record AsDerived(Derived value) {}
    assertRefused(new AsBase(new Derived()), "Declare the subclass", "sealed", "subtypes(...)");
    assertKept(new AsDerived(new Derived()));
    with(
        builder().subtypes(Base.class, Derived.class), () -> assertKept(new AsBase(new Derived())));
    assertRemedy(
        () -> arrowbic.array(List.of(new Count(1), new Dot(1))),
        "items of one class",
        "sealed type");
    assertRoundTrips(Shape.class, List.of(new Dash(1), new Dot(1)));
  }

  @Test
  void itemsThatTwoInstancesHaveGenerated() {
    Ipc other = Ipc.of(builder().build());
    try (var written = arrowbic.array(List.of(new Count(1)));
        var first = written.as(Object.class);
        var second = other.fromBytes(other.toBytes(written))) {
      List<Object> both = List.of(first.get(0), second.get(0));
      assertRemedy(() -> arrowbic.array(both), "array(source.field(), items)");
      try (var joined = arrowbic.array(first.field(), both);
          var counts = joined.as(Count.class)) {
        assertThat(counts).containsExactly(new Count(1), new Count(1));
      }
    }
  }

  @JsonSubTypes({
    @JsonSubTypes.Type(value = Left.class, name = "side"),
    @JsonSubTypes.Type(value = Right.class, name = "side")
  })
  interface Side {}

  record Left() implements Side {}

  record Right() implements Side {}

  @Test
  void twoOfOneName() {
    record Twice(int a, @Column(name = "a") int b) {}
    assertUnbound(Twice.class, "another name");
    with(
        builder().column(Twice.class, "b", c -> c.withName("b")),
        () -> assertKept(new Twice(1, 2)));
    assertUnbound(Side.class, "Rename one");
    assertRoundTrips(Shape.class, List.of(new Dash(1), new Dot(1)));
  }

  @Test
  void anAnnotationThatIsMisused() {
    record Misplaced(@Fallback DayOfWeek value) {}
    record Defaulted(int id, @Column(defaultValue = "MONDAY") DayOfWeek value) {}
    record Several(@Column(name = {"a", "b"}) int value) {}
    record One(@Column(name = "a") int value) {}
    assertUnbound(Misplaced.class, "defaultValue");
    assertUnbound(Several.class, "Keep one");
    assertKept(new Defaulted(1, DayOfWeek.FRIDAY), new One(1));
  }

  static final class Conflicting {
    private int value = 1;

    @JsonProperty("v")
    public int first() {
      return value;
    }

    @JsonProperty("v")
    public int second() {
      return value;
    }
  }

  @Test
  void annotationsThatJacksonRejects() {
    assertUnbound(Conflicting.class, "Conflicting.value", "Jackson rejects", "c -> c)");
    with(builder().column(Conflicting.class, "value", c -> c), () -> assertKept(new Conflicting()));
  }

  enum Crossed {
    @JsonProperty("B")
    A,
    @JsonProperty("A")
    B
  }

  enum Straight {
    A,
    B
  }

  @Test
  void aConstantThatCouldMeanEither() {
    record Written(Straight value) {}
    record Read(Crossed value) {}
    record Text(String value) {}
    assertUnreadable(
        new Written(Straight.A), Read.class, "ignoreOtherAnnotations()", "into a String");
    with(
        builder().ignoreOtherAnnotations(),
        () -> assertReads(new Written(Straight.A), new Read(Crossed.A)));
    assertReads(new Written(Straight.A), new Text("A"));
    assertKept(new Read(Crossed.A));
  }

  static final class Unseen {
    private int value = 1;
  }

  static final class HalfSeen {
    public int seen = 1;
    private int value;
  }

  @Test
  void aValueThatJacksonCannotCarry() {
    record Empty(@Column(json = true) Unseen value) {}
    record Half(@Column(json = true) HalfSeen value) {}
    record AsStruct(HalfSeen value) {}
    HalfSeen half = new HalfSeen();
    half.value = 2;
    assertRefused(new Empty(new Unseen()), "Annotate the class", "mapper(...)");
    assertRefused(new Half(half), "see all of its state", "remove json = true");
    with(
        builder()
            .mapper(
                new ObjectMapper()
                    .setVisibility(PropertyAccessor.FIELD, JsonAutoDetect.Visibility.ANY)),
        () -> assertKept(new Empty(new Unseen()), new Half(half)));
    assertKept(new AsStruct(half));
  }

  @Test
  void aSetInAFieldOfAnyCollection() {
    record Loose(Collection<String> value) {}
    record AsSet(Set<String> value) {}
    assertRefused(new Loose(Set.of("a")), "as a Set", "give it a List");
    assertKept(new AsSet(Set.of("a")), new Loose(List.of("a")));
  }

  record Lossy(String name, int age) {
    @JsonCreator
    Lossy(String text) {
      this(text, 0);
    }

    @JsonValue
    String shown() {
      return name;
    }
  }

  @Test
  void aJsonValueThatLosesState() {
    assertRefused(new Lossy("a", 7), "map(...)", "ignoreOtherAnnotations()");
    with(
        asText(
            Lossy.class,
            one -> one.age + one.name,
            text -> new Lossy(text.substring(1), text.charAt(0) - '0')),
        () -> assertKept(new Lossy("a", 7)));
    with(builder().ignoreOtherAnnotations(), () -> assertKept(new Lossy("a", 7)));
  }
}
