package io.arrowbic.mapping;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonBackReference;
import com.fasterxml.jackson.annotation.JsonManagedReference;
import io.arrowbic.annotation.ColumnOptions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.Test;

/** Recursive values that have no end, or are too deep to hash. */
class TreeRemediesTest extends RemedyTest {
  private static final int WIDE = 200_000;
  private static final int DEEP = 30_000;

  static class Node {
    Node parent;
    List<Node> children = new ArrayList<>();

    Node withChildren(int count) {
      for (int i = 0; i < count; i++) {
        children.add(new Node());
        children.get(i).parent = this;
      }
      return this;
    }
  }

  @Test
  void aCycleIsNamedByTheFieldThatClosesIt() {
    Node root = new Node().withChildren(WIDE);
    assertRefused(root, "Node.parent at row 0", "leads back to itself");

    Node above = new Node();
    above.children.add(root);
    assertRefused(above, "Node.parent at row 0");

    // The children's parent is not the node that they are first reached through.
    above.children = root.children;
    assertRefused(above, "Node.children[", "leads back to itself");

    Node last = root;
    for (int i = 0; i < DEEP; i++) {
      last.children = List.of(new Node());
      last = last.children.get(0);
    }
    last.parent = root;
    assertRefused(root, "Node.parent at row 0");
  }

  record Team(List<Player> players) {}

  record Player(Team team) {}

  @Test
  void aCycleThroughTwoClasses() {
    Team team = new Team(new ArrayList<>());
    team.players.add(new Player(team));
    assertRefused(team, "Team.players[0].team at row 0");
  }

  static class Marked {
    @JsonBackReference public Marked parent;
    @JsonManagedReference public List<Marked> children = new ArrayList<>();
  }

  record ById(int id, List<Integer> others) {}

  @Test
  void aFieldThatPointsBack() {
    Node root = new Node().withChildren(2);
    assertRefused(
        root, "@JsonBackReference", "@JsonManagedReference", "@Column(ignore = true)", "by id");

    Marked marked = new Marked();
    marked.children.add(new Marked());
    marked.children.get(0).parent = marked;
    try (var array = arrowbic.array(List.of(marked))) {
      Marked back = array.get(0);
      assertThat(back.children.get(0).parent).isSameAs(back);
    }
    with(
        builder().column(Node.class, "parent", ColumnOptions::ignore),
        () -> assertThat(readAs(Node.class, root).get(0).children).hasSize(2));
    assertKept(new ById(1, List.of(1)));
  }

  @Test
  void nodesThatAreSharedTooOften() {
    record Pair(Pair left, Pair right) {}
    assertRefused(
        nest(null, 60, (Pair below) -> new Pair(below, below)), "Refer to shared items by id");
    assertKept(new ById(1, List.of(2, 2)));
  }

  record InSet(int value, Set<InSet> kids) {}

  record InKeys(Map<InKeys, Integer> kids) {}

  record InList(int value, List<InList> kids) {}

  record Shallow(int value, Set<Shallow> kids) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Shallow shallow && value == shallow.value;
    }

    @Override
    public int hashCode() {
      return value;
    }
  }

  record Sorted(SortedSet<Sorted> kids) implements Comparable<Sorted> {
    @Override
    public int compareTo(Sorted other) {
      return Integer.compare(kids.size(), other.kids.size());
    }
  }

  private static final String[] TOO_DEEP = {
    "at row 0", "in a List", "a hashCode that leaves out the nodes below"
  };

  private static InList deepList() {
    return nest(new InList(0, List.of()), DEEP, below -> new InList(1, List.of(below)));
  }

  @Test
  void aTreeThatIsTooDeepToHashIsRefused() {
    record Edge(Set<List<Edge>> paths) {}
    record Roots(Set<InList> value) {}
    assertRefused(
        nest(new InSet(0, Set.of()), DEEP, below -> new InSet(1, Set.of(below))), TOO_DEEP);
    assertRefused(
        nest(new InKeys(Map.of()), DEEP, below -> new InKeys(Map.of(below, 1))), TOO_DEEP);
    assertRefused(nest(new Edge(null), DEEP, below -> new Edge(Set.of(List.of(below)))), TOO_DEEP);
    assertRefused(new Roots(Set.of(deepList())), TOO_DEEP);
  }

  @Test
  void aStoredTreeThatIsTooDeepToHashIsRefused() {
    record Listed(List<InList> value) {}
    record Roots(Set<InList> value) {}
    assertUnreadable(deepList(), InSet.class, TOO_DEEP);
    assertUnreadable(new Listed(List.of(deepList())), Roots.class, TOO_DEEP);
  }

  @Test
  void deepTreesThatAreNotHashedWholeAreKept() {
    assertDepth(deepList(), InList.class, InList::kids);
    assertDepth(
        nest(new Shallow(0, Set.of()), DEEP, below -> new Shallow(1, Set.of(below))),
        Shallow.class,
        Shallow::kids);
    assertDepth(
        nest(new Sorted(new TreeSet<>()), DEEP, below -> new Sorted(new TreeSet<>(List.of(below)))),
        Sorted.class,
        Sorted::kids);
  }

  @Test
  void aColumnOfPositionsWithoutItsTree() {
    record Link(Link next) {}
    record Alone(Link next) {}
    record Position(Integer next) {}
    Field positions = column(Link.class).getChildren().get(0).getChildren().get(0);
    try (IntVector vector = new IntVector(positions, allocator);
        VectorSchemaRoot root = VectorSchemaRoot.of(vector)) {
      vector.setSafe(0, 1);
      root.setRowCount(1);
      assertRemedy(
          () -> arrowbic.wrap(root, Alone.class), "the whole recursive value", "as integers");
      assertKept(new Link(new Link(null)));
      try (var integers = arrowbic.wrap(root, Position.class)) {
        assertThat(integers).containsExactly(new Position(1));
      }
    }
  }

  private static <T> T nest(T leaf, int levels, UnaryOperator<T> wrap) {
    return Stream.iterate(leaf, wrap).skip(levels).findFirst().orElseThrow();
  }

  private <T> void assertDepth(T root, Class<T> type, Function<T, Collection<T>> kids) {
    try (var array = arrowbic.array(type, List.of(root));
        var read = files().fromBytes(files().toBytes(array), type)) {
      assertThat(
              Stream.iterate(
                      read.get(0),
                      node -> !kids.apply(node).isEmpty(),
                      node -> kids.apply(node).iterator().next())
                  .count())
          .isEqualTo(DEEP);
    }
  }
}
