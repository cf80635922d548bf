package io.arrowbic.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.arrowbic.annotation.Column;
import io.arrowbic.annotation.ColumnOptions;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Objects that their own code would change on the way back, and the remedy for each. */
@SuppressWarnings({"unused", "EffectivelyPrivate"})
class WriteCheckTest extends RemedyTest {

  private <T> T copy(Class<T> type, T item) {
    return readAs(type, item).get(0);
  }

  record Key(String v) {
    Key {
      v = v.startsWith("id") ? v : "user:" + v;
    }
  }

  @Test
  void aConstructorThatChangesAValueAgainIsRefusedAtThatItem() {
    List<Key> keys = new ArrayList<>(Collections.nCopies(70_000, new Key("id1")));
    keys.add(new Key("7"));
    assertThatThrownBy(() -> arrowbic.array(keys))
        .hasMessageContainingAll("Key.v at row 70000", "static factory", "map(");
    record Made(String v) {
      static Made of(String id) {
        return new Made("user:" + id);
      }
    }
    assertRoundTrips(Made.class, List.of(Made.of("7")));
    arrowbic =
        builder()
            .map(
                "test.key",
                Key.class,
                String.class,
                key -> key.v().replaceFirst("^user:", ""),
                Key::new)
            .build();
    assertRoundTrips(Key.class, List.of(new Key("7")));
  }

  @Test
  void soIsOneThatStampsOrCounts() {
    record Stamped(String name, long at) {
      private static final AtomicLong CLOCK = new AtomicLong();

      Stamped {
        at = CLOCK.incrementAndGet();
      }
    }
    record Log(List<Stamped> lines) {}
    assertRefused(new Log(List.of(new Stamped("a", 0))), "Log.lines[0].at at row 0");
  }

  static final class Bare {
    int count = 1;
  }

  record Tidy(
      String name,
      List<String> tags,
      Set<Bare> parts,
      double[] values,
      Bare[] spares,
      Double ratio,
      @Column(precision = 5, scale = 1, rounding = RoundingMode.UP) BigDecimal price) {
    Tidy {
      name = name.strip();
      tags = Collections.unmodifiableList(new ArrayList<>(tags));
      parts = new LinkedHashSet<>(parts);
      values = values.clone();
      spares = Stream.of(spares).map(spare -> new Bare()).toArray(Bare[]::new);
      ratio = ratio + 0.0;
    }
  }

  @Test
  void copiesRoundingAndValuesWithNoEqualsRaiseNoAlarm() {
    Tidy tidy =
        new Tidy(
            " a ",
            List.of("t"),
            Set.of(new Bare()),
            new double[] {Double.NaN},
            new Bare[] {new Bare()},
            Double.NaN,
            new BigDecimal("1.25"));
    try (var array = arrowbic.array(Collections.nCopies(300, tidy))) {
      assertThat(array.get(299))
          .usingRecursiveComparison()
          .ignoringFields("price")
          .withComparatorForType(Double::compare, Double.class)
          .isEqualTo(tidy);
      assertThat(array.get(299).price()).isEqualTo("1.3");
    }
  }

  record Appending(List<String> tags) {
    Appending {
      tags.add("seen");
    }
  }

  record Wiping(char[] text) {
    Wiping {
      char[] given = text;
      text = given.clone();
      Arrays.fill(given, ' ');
    }
  }

  static final class Parent {
    final List<Child> children;

    Parent(List<Child> children) {
      this.children = children;
      children.forEach(child -> child.parent = this);
    }
  }

  static final class Child {
    int number;

    @Column(ignore = true)
    Parent parent;
  }

  @Test
  void theCheckLeavesTheItemsAsTheyAre() {
    Appending appending = new Appending(new ArrayList<>());
    assertRefused(appending, "Appending.tags at row 0");
    assertThat(appending.tags()).containsExactly("seen");
    Wiping wiping = new Wiping("pin".toCharArray());
    assertThat(copy(Wiping.class, wiping).text())
        .isEqualTo(wiping.text())
        .containsExactly('p', 'i', 'n');
    List<Parent> parents =
        IntStream.range(0, 600)
            .mapToObj(i -> new Parent(i < 300 ? List.of() : List.of(new Child())))
            .toList();
    arrowbic.array(parents).close();
    assertThat(parents)
        .allMatch(parent -> parent.children.stream().allMatch(child -> child.parent == parent));
  }

  static final class Team {
    @Column(ignore = true)
    final List<Player> players = new ArrayList<>();

    final List<String> log = new ArrayList<>();
  }

  static final class Player {
    final Team team;

    Player(Team team) {
      this.team = team;
      team.players.add(this);
    }
  }

  @Test
  @SuppressWarnings("JavaUtilDate")
  void norDoesItChangeWhatLiesInsideAnArgument() {
    record Entry(Team team) {
      Entry {
        team.log.add("entered");
      }
    }
    record Due(Date at) {
      Due {
        at.setTime(at.getTime() + 1000);
      }
    }
    record Groups(Map<String, List<String>> members) {
      Groups {
        members.values().forEach(group -> group.add("again"));
      }
    }
    Groups groups = new Groups(Map.of("a", new ArrayList<>()));
    assertRefused(groups, "Groups.members at row 0");
    assertThat(groups.members().get("a")).hasSize(1);
    Team team = new Team();
    arrowbic.array(List.of(new Player(team))).close();
    assertRefused(new Entry(team), "Entry.team at row 0");
    assertThat(team.players).hasSize(1);
    assertThat(team.log).hasSize(1);
    Due due = new Due(new Date(0));
    assertRefused(due, "Due.at at row 0");
    assertThat(due.at()).hasTime(1000);
  }

  @Test
  void aContainerThatIsChangedOnlyInALateRowIsFound() {
    record Bonus(List<String> list, Set<String> set, Map<String, String> map) {
      Bonus {
        if (list.contains("vip")) {
          list.add("bonus");
          set.add("bonus" + set.size());
          map.put("bonus" + map.size(), "");
        }
      }
    }
    Function<String, Bonus> bonus =
        name ->
            new Bonus(
                new ArrayList<>(List.of(name)),
                new HashSet<>(Set.of(name)),
                new HashMap<>(Map.of(name, "")));
    List<Bonus> items = new ArrayList<>(Collections.nCopies(5000, bonus.apply("any")));
    items.add(bonus.apply("vip"));
    assertThatThrownBy(() -> arrowbic.array(items)).hasMessageContaining("Bonus.list at row 5000");
    assertThat(items.get(5000)).isEqualTo(bonus.apply("vip"));
  }

  @Test
  void anEqualsThatGoesByAnIdHidesNoChange() {
    record Note(int id, String text) {
      @Override
      public boolean equals(Object other) {
        return other instanceof Note that && id == that.id;
      }

      @Override
      public int hashCode() {
        return id;
      }
    }
    record Reply(Note note) {
      Reply {
        note = new Note(note.id, "re:" + note.text);
      }
    }
    assertRefused(new Reply(new Note(1, "a")), "Reply.note at row 0");
  }

  static final class Guarded {
    final String id;
    int age;

    Guarded(String id) {
      this.id = Objects.requireNonNull(id);
    }

    Guarded(int age) {
      this.id = null;
      this.age = age;
    }
  }

  @Test
  void whatTheReadersConstructorWouldRefuseIsNotWritten() {
    assertRefused(new Guarded(3), "Guarded at row 0", "could not be made again", "map(");
    arrowbic =
        builder()
            .map("test.guarded", Guarded.class, Integer.class, one -> one.age, Guarded::new)
            .build();
    assertRoundTrips(Guarded.class, List.of(new Guarded(3)));
  }

  static final class Eager {
    final DayOfWeek day;
    final String name;
    final int hash;

    Eager(DayOfWeek day, String name) {
      this.day = day;
      this.name = name;
      this.hash = Objects.hash(day, name);
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Eager that
          && hash == that.hash
          && day == that.day
          && name.equals(that.name);
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }

  static final class OnUse {
    DayOfWeek day = DayOfWeek.MONDAY;
    int hash;

    @Override
    public boolean equals(Object other) {
      return other instanceof OnUse that && day == that.day;
    }

    @Override
    public int hashCode() {
      hash = hash == 0 ? day.hashCode() | 2 : hash;
      return hash;
    }
  }

  record Carried(DayOfWeek day, int hash) {
    Carried(DayOfWeek day) {
      this(day, day.hashCode() | 2);
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Carried that && day == that.day;
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }

  static final class Numbered {
    int id = 4711;
    DayOfWeek day = DayOfWeek.MONDAY;

    Numbered(int id) {
      this.id = id;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Numbered that && id == that.id;
    }

    @Override
    public int hashCode() {
      return id;
    }
  }

  static final class Port {
    int number = 8080;
    String host = "a";

    @Override
    public boolean equals(Object other) {
      return other instanceof Port that && number == that.number;
    }

    @Override
    public int hashCode() {
      return number;
    }
  }

  @Test
  void aStoredHashIsRefusedButAnIdIsNot() {
    record Index(Map<Eager, Integer> eager, Set<OnUse> onUse) {}
    Eager key = new Eager(DayOfWeek.MONDAY, "a");
    Index index = new Index(Map.of(key, 1), new HashSet<>(List.of(new OnUse())));
    assertRefused(index, "Index.eager[key].hash at row 0", "transient", "ignore = true");
    assertRefused(new Index(null, index.onUse()), "Index.onUse[0].hash at row 0");
    assertRefused(
        new Carried(DayOfWeek.MONDAY), "Carried.hash at row 0", "Compute it in hashCode()");
    assertRoundTrips(Numbered.class, List.of(new Numbered(12345)));
    assertRoundTrips(Port.class, List.of(new Port()));
    arrowbic =
        builder()
            .column(Eager.class, "hash", ColumnOptions::ignore)
            .column(OnUse.class, "hash", ColumnOptions::ignore)
            .build();
    assertThat(copy(Index.class, index)).isEqualTo(index);
    // As another JVM would have written it.
    record Foreign(DayOfWeek day, String name, int hash) {}
    assertThat(index.eager().get(readAs(Eager.class, new Foreign(DayOfWeek.MONDAY, "a", 5)).get(0)))
        .isEqualTo(1);
  }

  static final class StaleHash {
    String name;
    transient int hash;

    void rename(String name) {
      this.name = name;
      hash = name.hashCode();
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof StaleHash that && name.equals(that.name);
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }

  @Test
  void soIsOneThatNoReaderWouldCompute() {
    StaleHash item = new StaleHash();
    item.rename("a");
    assertRefused(item, "StaleHash at row 0", "hash", "map(");
  }

  static final class Symbol implements Serializable {
    private static final long serialVersionUID = 1;
    private static final Map<String, Symbol> ALL = new ConcurrentHashMap<>();
    final String name;

    private Symbol(String name) {
      this.name = name;
    }

    static Symbol of(String name) {
      return ALL.computeIfAbsent(name, Symbol::new);
    }

    private Object readResolve() {
      return of(name);
    }
  }

  static final class Proxied implements Serializable {
    private static final long serialVersionUID = 1;
    String name = "a";

    private Object writeReplace() {
      return name;
    }
  }

  static final class Shifting implements Serializable {
    private static final long serialVersionUID = 1;

    private Object readResolve() {
      return "another class";
    }
  }

  @Test
  void anInternedObjectComesBackItself() {
    assertThat(copy(Symbol.class, Symbol.of("a"))).isSameAs(Symbol.of("a"));
    assertRefused(new Proxied(), "writeReplace", "map(");
    assertRefused(new Shifting(), "readResolve", "map(");
    arrowbic =
        builder()
            .map(
                "test.proxied", Proxied.class, String.class, one -> one.name, name -> new Proxied())
            .map("test.shifting", Shifting.class, Boolean.class, one -> true, one -> new Shifting())
            .build();
    assertRoundTrips(Proxied.class, List.of(new Proxied()));
    assertRoundTrips(Shifting.class, List.of(new Shifting()));
  }

  static class Restored implements Serializable {
    private static final long serialVersionUID = 1;
    String text;
    transient int length;

    Restored() {}

    Restored(String text) {
      this.text = text;
      length = text.length();
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      length = text.length();
    }
  }

  @Test
  void whatReadObjectWouldFillIsRefused() {
    assertRefused(new Restored("abc"), "Restored at row 0", "length", "map(", "ignore = true");
    arrowbic = builder().column(Restored.class, "length", ColumnOptions::ignore).build();
    assertThat(copy(Restored.class, new Restored("abc")).text).isEqualTo("abc");
    arrowbic =
        builder()
            .map("test.restored", Restored.class, String.class, one -> one.text, Restored::new)
            .build();
    assertThat(copy(Restored.class, new Restored("abc")).length).isEqualTo(3);
  }

  static final class Article {
    String body;
    String title;
    transient Supplier<String> loader;
    final transient Object lock = new Object();

    String getBody() {
      body = body == null && loader != null ? loader.get() : body;
      return body;
    }

    String getTitle() {
      return title == null && loader != null ? loader.get() : title;
    }
  }

  @Test
  void whatAGetterLoadsIsStoredOrRefused() {
    Article article = new Article();
    article.loader = () -> "loaded";
    assertRefused(article, "Article.title at row 0", "Put the value into the field");
    article.body = null;
    article.title = article.getTitle();
    assertThat(copy(Article.class, article).body).isEqualTo("loaded");
    assertThat(copy(Article.class, new Article()).body).isNull();
  }

  static final class Registered {
    static final Map<String, Registered> BY_NAME = new HashMap<>();
    static final Registered ONE = new Registered("one");
    private final String name;

    private Registered(String name) {
      this.name = name;
      BY_NAME.put(name, this);
    }
  }

  @Test
  void noConstructorRunsForAConstant() {
    assertThat(copy(Registered.class, Registered.ONE))
        .isSameAs(Registered.ONE)
        .isSameAs(Registered.BY_NAME.get("one"));
  }
}
