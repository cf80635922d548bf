package io.arrowbic.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import io.arrowbic.error.MappingException;
import java.util.AbstractList;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Collections and maps that are more than their elements, and those that only look so. */
@SuppressWarnings({"serial", "unused", "JdkObsolete"})
class ContainersTest extends RoundTripTest {
  record Lists(List<String> value) {}

  record Sets(Set<String> value) {}

  record Maps(Map<String, String> value) {}

  record Queues(Queue<String> value) {}

  record Open(Object value) {}

  static class Page extends ArrayList<String> {
    int total = 1;

    Page() {
      add("a");
    }
  }

  static class Tagged extends HashMap<String, String> {
    String tag;
  }

  static class Recent extends LinkedHashMap<String, String> {
    @Override
    protected boolean removeEldestEntry(Map.Entry<String, String> eldest) {
      return size() > 2;
    }
  }

  @JsonIgnoreProperties("a")
  static class Censored extends HashMap<String, String> {}

  static class CaseBlind extends HashMap<String, String> {
    @Override
    public Set<String> keySet() {
      return new AbstractSet<>() {
        @Override
        public Iterator<String> iterator() {
          return CaseBlind.super.keySet().iterator();
        }

        @Override
        public int size() {
          return CaseBlind.this.size();
        }
      };
    }

    @Override
    public boolean containsKey(Object key) {
      return super.containsKey(key.toString().toLowerCase(Locale.ROOT));
    }
  }

  private static <M extends Map<String, String>> M filled(M map) {
    map.put("a", "b");
    return map;
  }

  private static <C extends Collection<String>> C filled(C elements) {
    elements.addAll(List.of("a", "A".toLowerCase(Locale.ROOT), "b"));
    return elements;
  }

  private static Stream<Object> refused() {
    Map<String, String> caseBlind = filled(new TreeMap<>(String.CASE_INSENSITIVE_ORDER));
    Set<String> byIdentity = filled(Collections.<String>newSetFromMap(new IdentityHashMap<>()));
    Properties defaults = new Properties();
    defaults.setProperty("a", "b");
    return Stream.of(
        new Lists(new Page()),
        new Open(List.of(new Page())),
        new Maps(new Tagged()),
        new Maps(new Recent()),
        new Maps(filled(new Censored())),
        new Maps(filled(new CaseBlind())),
        new Maps(Collections.unmodifiableMap(caseBlind)),
        new Maps(Collections.synchronizedMap(Collections.unmodifiableMap(caseBlind))),
        new Maps(Collections.unmodifiableMap(filled(new IdentityHashMap<>()))),
        new Open(Collections.unmodifiableMap(caseBlind)),
        new Open(new Properties(defaults)),
        new Sets(caseBlind.keySet()),
        new Sets(
            Collections.unmodifiableSet(filled(new TreeSet<String>(Comparator.reverseOrder())))),
        new Sets(byIdentity),
        new Sets(Collections.unmodifiableSet(byIdentity)),
        new Queues(filled(new PriorityBlockingQueue<String>(3, Comparator.reverseOrder()))),
        new Queues(filled(new PriorityBlockingQueue<String>())),
        new Queues(filled(new ArrayBlockingQueue<String>(5))));
  }

  @ParameterizedTest
  @MethodSource("refused")
  void whatHasStateOrRulesOfItsOwnIsRefused(Object item) {
    assertThatThrownBy(() -> arrowbic.array(List.of(item)))
        .isInstanceOf(MappingException.class)
        .hasMessageContainingAll(
            ".value", "at row 0", "would not come back", "map(...)", "copy them");
  }

  private static Stream<Object> ordinary() {
    List<String> list = filled(new ArrayList<String>());
    Map<String, String> sorted = filled(new TreeMap<>());
    return Stream.of(
        new Lists(Collections.unmodifiableList(list)),
        new Lists(Collections.synchronizedList(list).subList(1, 2)),
        new Lists(new CopyOnWriteArrayList<>(list)),
        new Lists(
            new AbstractList<>() {
              @Override
              public String get(int index) {
                return list.get(index);
              }

              @Override
              public int size() {
                return list.size();
              }
            }),
        new Maps(Collections.unmodifiableMap(sorted)),
        new Maps(Collections.unmodifiableMap(Map.of("a", "1", "A", "2"))),
        new Maps(
            Collections.checkedMap(
                filled(new ConcurrentSkipListMap<>()), String.class, String.class)),
        new Maps(filled(new Hashtable<>())),
        new Sets(sorted.keySet()),
        new Sets(filled(ConcurrentHashMap.<String>newKeySet())),
        new Sets(Collections.unmodifiableSet(filled(new TreeSet<String>()).headSet("b"))),
        new Sets(filled(new CopyOnWriteArraySet<String>())),
        new Queues(filled(new LinkedList<String>())));
  }

  @ParameterizedTest
  @MethodSource("ordinary")
  void wrappersAndViewsComeBackEqual(Object item) {
    assertThat(readAs(item.getClass(), item).get(0)).isEqualTo(item);
  }

  @Test
  void bothRemediesWork() {
    record Parts(List<String> elements, int total) {}
    assertRoundTrips(Lists.class, List.of(new Lists(new ArrayList<>(new Page()))));
    arrowbic =
        builder()
            .map(
                "test.lists",
                Lists.class,
                Parts.class,
                lists -> new Parts(List.copyOf(lists.value()), ((Page) lists.value()).total),
                parts -> {
                  Page page = new Page();
                  page.clear();
                  page.addAll(parts.elements());
                  page.total = parts.total();
                  return new Lists(page);
                })
            .build();
    assertThat(((Page) readAs(Lists.class, new Lists(new Page())).get(0).value()).total)
        .isEqualTo(1);
  }

  @Test
  void aQueueWithNoLimitOrInItsDeclaredOrderIsStored() {
    record Work(PriorityBlockingQueue<String> urgent, LinkedBlockingQueue<String> rest) {}
    Work back;
    try (var array =
        arrowbic.array(
            List.of(
                new Work(
                    filled(new PriorityBlockingQueue<String>()),
                    filled(new LinkedBlockingQueue<String>()))))) {
      back = array.get(0);
    }
    assertThat(back.urgent()).containsExactlyInAnyOrder("a", "a", "b");
    assertThat(back.rest()).containsExactly("a", "a", "b");
  }

  static class Prefixing extends ArrayList<String> {
    @Override
    public boolean add(String name) {
      return super.add("user:" + name);
    }
  }

  @Test
  void aDeclaredClassThatChangesWhatItIsGivenIsRefused() {
    record Users(Prefixing value) {}
    Prefixing names = new Prefixing();
    names.add("7");
    assertThatThrownBy(() -> arrowbic.array(List.of(new Users(names))))
        .hasMessageContainingAll("Users.value at row 0", "Declare the field as a List");
    assertRoundTrips(Lists.class, List.of(new Lists(names)));
  }

  @Test
  void anIterableThatIsAValueOfItsOwnIsRefused() {
    record Steps(Iterable<String> value) {}
    record Route(List<String> stops, int price) implements Iterable<String> {
      @Override
      public Iterator<String> iterator() {
        return stops.iterator();
      }
    }
    assertThatThrownBy(() -> arrowbic.array(List.of(new Steps(new Route(List.of("a"), 3)))))
        .hasMessageContainingAll("Steps.value at row 0", "Give it a List");
    assertRoundTrips(Steps.class, List.of(new Steps(List.of("a"))));
  }
}
