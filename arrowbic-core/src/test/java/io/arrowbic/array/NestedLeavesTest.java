package io.arrowbic.array;

import static org.assertj.core.api.Assertions.assertThat;

import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.value.Nested;
import io.arrowbic.value.TypeRef;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.types.UnionMode;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.Test;

class NestedLeavesTest extends OperationTest {
  record Entry(String message, List<Integer> ids) {}

  private static final ArrowType INT = new ArrowType.Int(32, true);
  private static final List<Entry> ENTRIES =
      Arrays.asList(
          new Entry("ABC", List.of(0, 1, 2)),
          new Entry(null, List.of(3, 4, 5)),
          null,
          new Entry("DEF", null));
  private static final Field OBJECTS =
      Fields.struct(
          "objects",
          List.of(
              Fields.nullable("message", ArrowType.Utf8.INSTANCE),
              Fields.nullable("ids", ArrowType.List.INSTANCE, Fields.required("item", INT))));

  private final ArrowbicArray<Object> objects = keep(arrowbic.array(OBJECTS, ENTRIES));

  @Test
  void onlyANestedLeafTellsANullParentFromANullLeaf() {
    assertThat(objects.column("message").toList()).containsExactly("ABC", null, null, "DEF");
    assertThat(objects.column("objects.ids").toList())
        .containsExactly(List.of(0, 1, 2), List.of(3, 4, 5), null, null);
    assertThat(objects.nested("objects.message").toList())
        .containsExactly(new Nested<>("ABC"), new Nested<>(null), null, new Nested<>("DEF"));
  }

  @Test
  void pathsThroughListsAndMapsGiveListsOfTheItemsOwnClasses() {
    enum Side {
      BUY
    }
    record Line(Side side) {}
    record Book(Map<String, List<Line>> lines) {}
    ArrowbicArray<Book> books =
        array(
            Book.class,
            new Book(Map.of("k", Arrays.asList(new Line(Side.BUY), new Line(null), null))),
            new Book(null));

    assertThat(books.column("lines.key").toList()).containsExactly(List.of("k"), null);
    assertThat(books.column("lines.value.side").toList())
        .containsExactly(List.of(listOf(Side.BUY, null, null)), null);
    assertThat(books.nested("lines.value.side").get(0))
        .isEqualTo(new Nested<>(List.of(listOf(new Nested<>(Side.BUY), new Nested<>(null), null))));
    assertRefused(() -> books.column("lines.k"), "\"key\", \"value\"");
  }

  @Test
  void itemsAreBuiltFromTheirLeaves() {
    Map<String, Iterable<?>> nested =
        Map.of("message", objects.nested("message"), "ids", objects.nested("ids"));
    Map<String, Iterable<?>> plain =
        Map.of("message", objects.column("message"), "ids", objects.column("ids"));

    assertThat(items(arrowbic.fromLeaves(Entry.class, nested))).isEqualTo(ENTRIES);
    assertThat(json(arrowbic.fromLeaves(OBJECTS, nested))).isEqualTo(json(objects));
    assertThat(items(arrowbic.fromLeaves(Entry.class, plain)).get(2))
        .isEqualTo(new Entry(null, null));
  }

  @Test
  void aMapIsBuiltFromKeysAndValues() {
    assertThat(
            items(
                maps(
                    listOf(List.of("a", "b"), null, List.of()),
                    listOf(listOf(1, null), null, List.of()))))
        .map(String::valueOf)
        .containsExactly("{a=1, b=null}", "null", "{}");
    assertRefused(
        () -> maps(listOf(List.of(), List.of("a")), listOf(List.of(), List.of(1, 2))),
        "\"key\"",
        "\"value\"",
        "row 1",
        "length 2");
    assertRefused(
        () -> maps(listOf(List.of(), null), listOf(List.of(), List.of())),
        "\"key\"",
        "\"value\"",
        "row 1");
    assertRefused(() -> maps(listOf(List.of("a", "a")), listOf(List.of(1, 2))), "row 0", "repeats");
    assertRefused(
        () -> maps(listOf(List.of(), listOf("a", null)), listOf(List.of(), List.of(1, 2))),
        "row 1",
        "\"key\"");
  }

  private ArrowbicArray<Map<String, Integer>> maps(List<?> keys, List<?> values) {
    return arrowbic.fromLeaves(
        new TypeRef<Map<String, Integer>>() {}, Map.of("key", keys, "value", values));
  }

  @Test
  void leavesThatDisagreeAreBothNamedWithTheRow() {
    ArrowbicArray<Object> ids = objects.nested("ids");
    List<Nested<String>> noNullParent = Collections.nCopies(4, new Nested<>(null));

    assertRefused(
        () -> build(Map.of("message", noNullParent, "ids", ids)),
        "\"message\"",
        "\"ids\"",
        "row 2",
        "null");
    assertRefused(
        () -> build(Map.of("message", List.of("a", "b", "c", "d"), "ids", ids)),
        "\"message\"",
        "\"ids\"",
        "row 2");
    assertRefused(
        () -> build(Map.of("message", List.of("a"), "ids", ids)),
        "\"message\"",
        "\"ids\"",
        "row 1",
        "4");
    assertRefused(() -> build(Map.of("ids", ids)), "no leaf is given for \"message\"");
    assertRefused(() -> build(Map.of("mesage", ids)), "Nearest names: \"message\"");
  }

  private void build(Map<String, Iterable<?>> leaves) {
    arrowbic.fromLeaves(Entry.class, leaves).close();
  }

  @Test
  void anExplicitFieldKeepsItsRequiredAndOptionalLevels() {
    assertThat(objects.field()).isEqualTo(OBJECTS);
    assertRefused(
        () -> arrowbic.array(OBJECTS, List.of(Map.of(), Map.of("ids", listOf(1, null)))),
        "objects.ids[1] at row 1");
    assertRefused(
        () -> arrowbic.array(Fields.withNullable(OBJECTS, false), ENTRIES), "objects at row 2");
    assertRefused(
        () ->
            arrowbic.fromLeaves(
                OBJECTS, Map.of("message", List.of("a"), "ids", List.of(listOf(1, null)))),
        "ids[1] at row 0");
  }

  @Test
  void aRequiredUnionTakesANullIfAMemberDoes() {
    Field union =
        Fields.required(
            "u",
            new ArrowType.Union(UnionMode.Dense, new int[] {0}),
            Fields.nullable("text", ArrowType.Utf8.INSTANCE));
    Field row = Fields.struct("row", List.of(union));

    try (var built = arrowbic.fromLeaves(row, Map.of("u", Arrays.asList("a", null)));
        var swapped = built.replace("u", Arrays.asList(null, "b"))) {
      assertThat(built.column("u").toList()).containsExactly("a", null);
      assertThat(swapped.column("u").toList()).containsExactly(null, "b");
    }
  }
}
