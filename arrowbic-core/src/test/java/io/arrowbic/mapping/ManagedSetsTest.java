package io.arrowbic.mapping;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonBackReference;
import com.fasterxml.jackson.annotation.JsonManagedReference;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Sets of children whose hash rests on the parent that they are given last. */
class ManagedSetsTest extends RoundTripTest {
  static final class Folder {
    public String name;
    @JsonBackReference Folder parent;
    @JsonManagedReference Set<Folder> folders = new HashSet<>();

    Folder add(String childName) {
      Folder child = new Folder();
      child.name = childName;
      child.parent = this;
      folders.add(child);
      return child;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Folder that
          && Objects.equals(name, that.name)
          && Objects.equals(parent, that.parent);
    }

    @Override
    public int hashCode() {
      return Objects.hash(name, parent);
    }
  }

  @Test
  void theyFindTheirElementsAtEveryDepth() {
    Folder root = new Folder();
    root.name = "root";
    Folder a = root.add("a");
    Folder b = a.add("b");
    b.add("c");
    Folder back = copy(Folder.class, root);
    for (Folder written : List.of(root, a, b)) {
      assertThat(back.folders.containsAll(written.folders)).as(written.name).isTrue();
      back = back.folders.iterator().next();
    }
  }

  static final class Order {
    @JsonManagedReference final Set<Line> lines;

    Order(Set<Line> lines) {
      this.lines = Set.copyOf(lines);
    }
  }

  static final class Line {
    public int number;
    @JsonBackReference Order order;

    @Override
    public boolean equals(Object other) {
      return other instanceof Line that && number == that.number && order == that.order;
    }

    @Override
    public int hashCode() {
      return Objects.hash(number, order);
    }
  }

  @Test
  void soDoesOneThatCannotBeChanged() {
    Set<Line> lines = new HashSet<>();
    while (lines.size() < 20) {
      Line line = new Line();
      line.number = lines.size();
      lines.add(line);
    }
    Order back = copy(Order.class, new Order(lines));
    assertThat(back.lines).hasSize(20).allMatch(line -> line.order == back);
    assertThat(back.lines).allMatch(back.lines::contains);
  }

  private <T> T copy(Class<T> type, T item) {
    try (var array = arrowbic.array(type, List.of(item))) {
      return array.get(0);
    }
  }
}
