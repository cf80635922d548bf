package io.arrowbic.mapping;

import static io.arrowbic.series.Series.col;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonBackReference;
import com.fasterxml.jackson.annotation.JsonManagedReference;
import io.arrowbic.Arrowbic;
import io.arrowbic.annotation.Column;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.json.JsonLines;
import io.arrowbic.value.TypeRef;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecursiveTypesTest extends RoundTripTest {
  record Comment(String text, List<Comment> replies) {}

  static final Comment THREAD =
      new Comment(
          "a",
          items(
              new Comment("b", List.of(new Comment("d", null))),
              null,
              new Comment("c", List.of())));

  sealed interface Expr {}

  record Num(double value) implements Expr {}

  record Add(Expr left, Expr right) implements Expr {}

  record Call(String name, Map<String, Expr> arguments, Optional<Expr> receiver) implements Expr {}

  enum Constant implements Expr {
    PI,
    E
  }

  record Link(int value, Link next) {}

  @Test
  void aTreeIsAListOfNodes() throws IOException {
    assertRoundTrips(Comment.class, items(THREAD, null, new Comment("alone", List.of())));
    ByteArrayOutputStream json = new ByteArrayOutputStream();
    try (var array = arrowbic.array(List.of(THREAD))) {
      JsonLines.write(array, json);
    }
    assertThat(json.toString(UTF_8))
        .contains(
            """
        [{"text":"a","replies":[1,null,2]},{"text":"b","replies":[3]},{"text":"c","replies":[]},{"text":"d","replies":null}]""");
  }

  @Test
  void aSealedTypeMayHoldItselfAnywhere() {
    Expr call =
        new Call(
            "f",
            Map.of("x", new Add(new Num(1), Constant.PI)),
            Optional.of(new Call("g", Map.of(), Optional.empty())));
    assertRoundTrips(Expr.class, items(call, null, new Num(2)));
    assertRoundTrips(Add.class, List.of(new Add(call, null)));
  }

  record Team(String name, List<Person> members, Team parent) {}

  record Person(String name, Person mentor, Optional<Team> leads, Comment bio) {}

  @Test
  void typesThatHoldEachOtherShareOneList() {
    Person ann = new Person("Ann", null, Optional.of(new Team("sub", List.of(), null)), THREAD);
    Team team =
        new Team(
            "top",
            List.of(new Person("Bo", ann, Optional.empty(), null)),
            new Team("up", null, null));
    assertRoundTrips(Team.class, List.of(team));
    assertRoundTrips(Person.class, List.of(ann));
    assertThat(
            Fields.childNames(arrowbic.schema(Team.class).getFields().get(0).getChildren().get(0)))
        .containsExactly("Team", "Person");
  }

  record Place(String name) {}

  record Site(Hall front, Hall back, Place from, Place to) {}

  record Hall(Room left, Room right) {}

  record Room(Door door) {}

  record Door(Site leadsTo) {}

  @Test
  void aClassOnTheWayBackHasItsColumnsOnce() {
    Room room = new Room(new Door(new Site(null, null, null, new Place("b"))));
    assertRoundTrips(
        Site.class,
        List.of(new Site(new Hall(room, room), new Hall(null, room), new Place("a"), null)));
    assertThat(
            Fields.childNames(arrowbic.schema(Site.class).getFields().get(0).getChildren().get(0)))
        .containsExactlyInAnyOrder("Site", "Hall", "Room");
  }

  record Tree<T>(T value, Set<Tree<T>> children) {}

  record Nest<T>(T value, Nest<List<T>> deeper) {}

  @Test
  void treesWorkAtEveryPosition() {
    record Places(
        List<Comment> list,
        Map<Link, Comment> map,
        Optional<Link> optional,
        Comment[] array,
        @Column(unit = ChronoUnit.SECONDS) Tree<Instant> times) {}
    Tree<Instant> times =
        new Tree<>(Instant.EPOCH, Set.of(new Tree<>(Instant.ofEpochSecond(1L << 40), Set.of())));
    assertRoundTrips(
        Places.class,
        List.of(
            new Places(
                List.of(THREAD),
                Map.of(new Link(1, new Link(2, null)), THREAD),
                Optional.of(new Link(3, null)),
                new Comment[] {THREAD},
                times),
            new Places(null, null, Optional.empty(), null, null)));
    assertRoundTrips(new TypeRef<List<Comment>>() {}, List.of(List.of(THREAD, THREAD)));
    assertThatThrownBy(() -> arrowbic.schema(new TypeRef<Nest<String>>() {}))
        .hasMessageContaining("no end");
  }

  @Test
  void depthCostsNoStack(@TempDir Path directory) throws ReflectiveOperationException {
    Link chain = null;
    for (int i = 0; i < 200_000; i++) {
      chain = new Link(i, chain);
    }
    Path path = directory.resolve("chain." + formats().get(0));
    Arrowbic stranger = builder().build();
    files(arrowbic, path).write(path, Link.class, List.of(chain));
    try (var regenerated = files(stranger, path).read(path);
        var again = stranger.array(regenerated.toList())) {
      Class<?> generated = regenerated.get(0).getClass();
      assertThat(generated.getMethod("next").getReturnType()).isEqualTo(generated);
      files(stranger, path).write(path, again);
    }
    try (var read = files(arrowbic, path).read(path, Link.class)) {
      assertThat(
              Stream.iterate(read.get(0), Objects::nonNull, Link::next)
                  .mapToInt(Link::value)
                  .toArray())
          .isEqualTo(IntStream.range(0, 200_000).map(i -> 199_999 - i).toArray());
    }
  }

  static class Ring {
    Ring next;
    List<Ring> others = List.of();
  }

  @Test
  void aValueWithNoEndIsRefused() {
    Ring self = new Ring();
    self.next = self;
    Ring parent = new Ring();
    parent.others =
        Stream.generate(Ring::new).limit(50).peek(child -> child.next = parent).toList();
    for (Ring ring : List.of(self, parent)) {
      assertThatThrownBy(() -> arrowbic.array(List.of(new Ring(), ring)))
          .hasMessageContainingAll(
              "Ring.next at row 1", "leads back to itself", "@JsonBackReference");
    }
  }

  @Test
  void sharedNodesAreCopiedWithinReason() {
    Expr doubled = new Num(1);
    for (int i = 0; i < 60; i++) {
      doubled = new Add(doubled, doubled);
      if (i == 10) {
        assertThat(readAs(Expr.class, doubled, new Num(0)).get(0)).isEqualTo(doubled);
      }
    }
    List<Expr> huge = List.of(doubled);
    assertThatThrownBy(() -> arrowbic.array(Expr.class, huge))
        .hasMessageContaining("shares its nodes");
  }

  static class Category {
    public String name;
    @JsonBackReference Category parent;
    @JsonManagedReference List<Category> children = new ArrayList<>();
  }

  @Test
  void childrenGetTheirParentBack() {
    Category root = new Category();
    Category child = new Category();
    child.parent = root;
    root.children.add(child);
    try (var array = arrowbic.array(List.of(root))) {
      Category back = array.get(0);
      assertThat(back.children.get(0).parent).isSameAs(back);
    }
  }

  @Test
  void positionsFromAFileAreChecked() {
    Field field = arrowbic.schema(Comment.class).getFields().get(0);
    for (List<List<Integer>> replies :
        List.<List<List<Integer>>>of(
            List.of(List.of(0)),
            List.of(List.of(1), List.of(0)),
            List.of(List.of(5)),
            List.of(List.of(-1)),
            List.of(List.of(1, 1), List.of()),
            List.of(List.of(1, 2), List.of(2), List.of()),
            List.of())) {
      try (var forged =
              arrowbic.array(
                  field,
                  List.of(
                      replies.stream().map(positions -> Map.of("replies", positions)).toList()));
          var typed = forged.as(Comment.class)) {
        assertThatThrownBy(typed::toList)
            .as("%s", replies)
            .hasMessageContainingAll("at row 0", "damaged");
        assertThatThrownBy(forged::toList).hasMessageContaining("damaged");
      }
    }
  }

  @Test
  void aRefusalNamesTheNode() {
    assertThatThrownBy(
            () -> arrowbic.array(List.of(new Comment("a", List.of(new Comment("\ud800", null))))))
        .hasMessageContaining("Comment[node 1].text at row 0");
  }

  @Test
  void nodesThatBecomeEqualInASetAreRefused() {
    record Tagged(@Column(ignore = true) int tag, Set<Tagged> below) {}
    assertThatThrownBy(
            () ->
                arrowbic.array(
                    List.of(new Tagged(0, Set.of(new Tagged(1, null), new Tagged(2, null))))))
        .hasMessageContainingAll("Cannot write", "row 0");
  }

  @Test
  void recursiveClassesEvolve() {
    record Flat(String text) {}
    record Newer(String text, Optional<String> author, List<Newer> replies) {}
    record Grown(String text, @Column(defaultValue = "[]") List<Grown> replies) {}
    record Top(String text, List<Flat> replies) {}
    assertThat(readAs(Flat.class, THREAD)).containsExactly(new Flat("a"));
    assertThat(readAs(Top.class, THREAD))
        .containsExactly(new Top("a", items(new Flat("b"), null, new Flat("c"))));
    assertThat(readAs(Newer.class, THREAD).get(0).replies().get(0).replies())
        .containsExactly(new Newer("d", Optional.empty(), null));
    assertThat(readAs(Grown.class, new Top("a", List.of(new Flat("b")))))
        .containsExactly(new Grown("a", List.of(new Grown("b", List.of()))));
  }

  @Test
  void aTreeIsAColumnLikeAnyOther() {
    record Post(int id, Comment thread) {}
    Comment other = new Comment("z", List.of(THREAD));
    try (var posts = arrowbic.array(List.of(new Post(1, THREAD), new Post(2, null)));
        var found = posts.filter(col("id").eq(1));
        var threads = found.column("thread");
        var loose = arrowbic.array(posts.field(), List.of(Map.of("id", 3, "thread", other)));
        var typed = loose.as(Post.class)) {
      assertThat(threads.toList()).containsExactly(THREAD);
      assertThat(typed).containsExactly(new Post(3, other));
    }
  }

  @Test
  void aCustomTypeMayBeRecursiveThroughItsStorage() {
    arrowbic =
        builder()
            .map(
                "test.folder",
                Folder.class,
                Listing.class,
                folder -> new Listing(folder.inside()),
                listing -> new Folder(listing.entries()))
            .build();
    assertRoundTrips(
        Folder.class, List.of(new Folder(List.of(new Folder(List.of()), new Folder(null)))));
  }

  record Folder(List<Folder> inside) {}

  record Listing(List<Folder> entries) {}
}
