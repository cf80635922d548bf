package io.arrowbic.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.arrowbic.annotation.Column;
import io.arrowbic.annotation.ColumnOptions;
import io.arrowbic.annotation.Fallback;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Classes whose objects a copy of their fields would not stand for. */
@SuppressWarnings({"unused", "EffectivelyPrivate"})
class UnequalClassesTest extends RoundTripTest {
  static final class Eager {
    static final Eager INSTANCE = new Eager();

    private Eager() {}
  }

  static final class OnDemand {
    private static OnDemand instance;

    private OnDemand() {}

    static synchronized OnDemand get() {
      instance = instance == null ? new OnDemand() : instance;
      return instance;
    }
  }

  static final class Suit {
    static final Suit HEARTS = new Suit("hearts");
    static final Suit CLUBS = new Suit("clubs");
    private final String name;

    private Suit(String name) {
      this.name = name;
    }

    static Suit named(String name) {
      return name.equals("hearts") ? HEARTS : CLUBS;
    }
  }

  @Test
  void anInstanceThatAClassKeepsComesBackItself() {
    record Held(Eager eager, OnDemand onDemand, List<Suit> suits) {}
    arrowbic.schema(Held.class);
    Held held = new Held(Eager.INSTANCE, OnDemand.get(), List.of(Suit.CLUBS, Suit.HEARTS));
    assertRoundTrips(Held.class, List.of(held));
    assertThat(readAs(Held.class, held)).containsExactly(held);
  }

  static final class Counter {
    static final Counter INSTANCE = new Counter();
    private int count;

    private Counter() {}
  }

  static final class Token {
    static final Token A = new Token();
    static final Token B = new Token();

    private Token() {}
  }

  @Test
  void oneThatCouldNotBeFoundAgainIsRefused() {
    assertThatThrownBy(() -> arrowbic.array(List.of(Token.A)))
        .hasMessageContainingAll("row 0", "could not be found again", "enum");
    assertThatThrownBy(() -> arrowbic.array(List.of(Counter.INSTANCE)))
        .hasMessageContainingAll("row 0", "could not be found again", "enum");
  }

  static final class Created {
    static final Created DEFAULT = new Created(1);
    public final int count;

    @JsonCreator
    private Created(@JsonProperty("count") int count) {
      this.count = count;
    }
  }

  static final class Parsed {
    static final Parsed DEFAULT = new Parsed(1);
    private final int count;

    private Parsed(int count) {
      this.count = count;
    }

    static Optional<Parsed> parse(String text) {
      return Optional.of(new Parsed(Integer.parseInt(text)));
    }
  }

  record Count(int count) {}

  @Test
  void otherValuesAreNotTakenForTheOneInstanceThatIsKept() {
    assertThat(readAs(Created.class, new Count(7)).get(0).count).isEqualTo(7);
    assertThat(readAs(Parsed.class, new Count(7)).get(0).count).isEqualTo(7);
    assertThat(readAs(Counter.class, new Count(7)).get(0).count).isEqualTo(7);
    assertThat(readAs(Created.class, new Count(1))).containsExactly(Created.DEFAULT);
    assertRoundTrips(Created.class, List.of(new Created(7)));
    assertRoundTrips(Parsed.class, List.of(Parsed.parse("7").orElseThrow()));
    assertRoundTrips(Counter.class, List.of(new Counter()));
  }

  static final class Ticket {
    static final Ticket NONE = new Ticket(-1);
    private static int issued;
    private final int count;

    private Ticket(int count) {
      this.count = count;
    }

    static Ticket next() {
      return new Ticket(issued++);
    }
  }

  static final class Late {
    private static Late instance;
    private final int count;

    private Late(int count) {
      this.count = count;
    }

    static synchronized Late getInstance() {
      instance = instance == null ? new Late(3) : instance;
      return instance;
    }
  }

  @Test
  void noFactoryIsCalledAndAnAccessorOnlyToRead() {
    int issued = Ticket.issued;
    assertRoundTrips(Ticket.class, List.of(new Ticket(5), Ticket.NONE));
    assertThat(Ticket.issued).isEqualTo(issued);
    Late.instance = null;
    arrowbic.schema(Late.class);
    assertThat(Late.instance).isNull();
    assertThat(readAs(Late.class, new Count(3)).get(0)).isSameAs(Late.getInstance());
  }

  static class AllTransient {
    transient long bits;
  }

  static class OwnForm implements Serializable {
    private static final long serialVersionUID = 1;
    int capacity;
    transient List<String> entries;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.writeObject(entries);
    }
  }

  @ParameterizedTest
  @ValueSource(classes = {AllTransient.class, OwnForm.class})
  void stateInTransientFieldsIsRefusedOnBinding(Class<?> type) {
    assertThatThrownBy(() -> arrowbic.schema(type))
        .hasMessageContainingAll("Cannot bind", "transient fields", "map(");
  }

  static final class Compared {
    String name = "a";
    transient int count;
    transient int hash;

    @Override
    public boolean equals(Object other) {
      return other instanceof Compared that && name.equals(that.name) && count == that.count;
    }

    @Override
    public int hashCode() {
      hash = name.hashCode();
      return hash;
    }
  }

  @Test
  void aTransientCacheIsLeftOutButNotWhatEqualsLooksAt() {
    Compared cached = new Compared();
    cached.hash = 5;
    Compared counted = new Compared();
    counted.count = 1;
    assertRoundTrips(Compared.class, List.of(cached));
    assertThatThrownBy(() -> arrowbic.array(List.of(cached, counted)))
        .hasMessageContainingAll("Compared at row 1", "transient");
    arrowbic = builder().column(OwnForm.class, "entries", ColumnOptions::ignore).build();
    assertRoundTrips(OwnForm.class, List.of(new OwnForm()));
  }

  static final class NoWayIn {
    private final long cents;

    NoWayIn(String amount) {
      cents = Long.parseLong(amount);
    }
  }

  static final class HalfDerived {
    private final long cents;
    private final transient String shown;

    HalfDerived(String amount) {
      cents = Long.parseLong(amount);
      shown = amount;
    }
  }

  @Test
  void aClassNeedsNoConstructorIfAllItsStateIsStored() {
    assertRoundTrips(NoWayIn.class, List.of(new NoWayIn("5")));
    assertThatThrownBy(() -> arrowbic.schema(HalfDerived.class))
        .hasMessageContaining("no constructor");
  }

  @Test
  void anOrderOfItsOwnIsRefusedBehindAnyDeclaration() {
    record Ranked(Map<String, Integer> map, Set<String> set) {}
    assertThatThrownBy(
            () ->
                arrowbic.array(
                    List.of(new Ranked(new TreeMap<>(String.CASE_INSENSITIVE_ORDER), null))))
        .hasMessageContainingAll("Ranked.map", "order of its own");
    assertThatThrownBy(
            () ->
                arrowbic.array(List.of(new Ranked(null, new TreeSet<>(Comparator.reverseOrder())))))
        .hasMessageContainingAll("Ranked.set", "order of its own");
  }

  record Stamped(Instant at) {}

  record UnitOnText(@Column(unit = ChronoUnit.MILLIS) String value) {}

  record UnitOnDate(@Column(unit = ChronoUnit.MILLIS) LocalDate value) {}

  record UnitOnRecord(@Column(unit = ChronoUnit.MILLIS) List<Stamped> value) {}

  record PrecisionOnLong(@Column(precision = 5) long value) {}

  record RoundingAlone(@Column(rounding = RoundingMode.UP) BigDecimal value) {}

  record ShapeOnList(@Column(shape = 3) List<Float> value) {}

  record ShapeOfOtherRank(@Column(shape = {3, 4}) float[] value) {}

  record UnitOnJson(@Column(json = true, unit = ChronoUnit.MILLIS) Instant value) {}

  record FallbackOnField(@Fallback DayOfWeek value) {}

  static class OnTransient {
    int other;

    @Column(name = "x")
    transient int value;
  }

  @ParameterizedTest
  @ValueSource(
      classes = {
        UnitOnText.class,
        UnitOnDate.class,
        UnitOnRecord.class,
        PrecisionOnLong.class,
        RoundingAlone.class,
        ShapeOnList.class,
        ShapeOfOtherRank.class,
        UnitOnJson.class,
        FallbackOnField.class,
        OnTransient.class
      })
  void aDeclarationThatDoesNotApplyIsRefusedOnBinding(Class<?> type) {
    assertThatThrownBy(() -> arrowbic.schema(type))
        .hasMessageStartingWith("Cannot bind " + type.getSimpleName() + ".value: ");
  }
}
