package io.arrowbic.array;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.arrowbic.Arrowbic;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.testing.AllocatorTest;
import java.time.DayOfWeek;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.UnionMode;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.Test;

class ArrayBasicsTest extends AllocatorTest {
  private final Arrowbic arrowbic = Arrowbic.builder().allocator(allocator).chunkBytes(256).build();

  record Address(String city, DayOfWeek open) {}

  record Person(int id, Address address) {}

  private final List<Person> people =
      IntStream.range(0, 500)
          .mapToObj(
              i ->
                  i % 7 == 6
                      ? null
                      : new Person(
                          i, i % 5 == 4 ? null : new Address("city " + i, DayOfWeek.MONDAY)))
          .toList();

  @Test
  void everyWayOfReadingGivesTheItems() {
    try (var array = arrowbic.array(people)) {
      assertThat(array.size()).isEqualTo(500);
      assertThat(array.toList()).isEqualTo(people);
      assertThat(array.stream()).isEqualTo(people);
      assertThat(array).containsExactlyElementsOf(people);
      new Random(1)
          .ints(200, 0, 500)
          .forEach(i -> assertThat(array.get(i)).isEqualTo(people.get(i)));
      assertThatThrownBy(() -> array.get(500)).isInstanceOf(IndexOutOfBoundsException.class);
    }
  }

  @Test
  void aSliceOutlivesItsSourceAndCopiesNothing() {
    ArrowbicArray<Person> array = arrowbic.array(people);
    long before = allocator.getAllocatedMemory();
    try (var slice = array.slice(100, 401);
        var inner = slice.slice(1, 300);
        var empty = array.slice(500, 500)) {
      assertThat(allocator.getAllocatedMemory()).isEqualTo(before);
      array.close();
      assertThat(inner.toList()).isEqualTo(people.subList(101, 400));
      assertThat(empty).isEmpty();
    }
  }

  @Test
  void aColumnIsBorrowedAndKeepsItsClass() {
    ArrowbicArray<Address> addresses;
    try (var array = arrowbic.array(people)) {
      addresses = array.column("address");
      addresses.close();
      assertThat(addresses.toList())
          .isEqualTo(
              people.stream().map(person -> person == null ? null : person.address()).toList());
      assertThat(array.column("id").toList().subList(5, 8)).containsExactly(5, null, 7);
      assertThat(array.column("address.open").get(0)).isEqualTo(DayOfWeek.MONDAY);
    }
    assertThatThrownBy(addresses::toList).isInstanceOf(IllegalStateException.class);
  }

  @Test
  void useAfterCloseIsRefused() {
    ArrowbicArray<Person> array = arrowbic.array(people);
    Iterator<Person> items = array.iterator();
    assertThat(items.next()).isEqualTo(people.get(0));
    array.close();
    array.close();
    assertThatThrownBy(items::next).isInstanceOf(IllegalStateException.class);
    assertThatThrownBy(array::size).isInstanceOf(IllegalStateException.class);
    assertThatThrownBy(() -> array.slice(0, 1)).isInstanceOf(IllegalStateException.class);
  }

  @Test
  void aCloseThatRacesAReadGivesTheItemsOrAnError() {
    for (int round = 0; round < 200; round++) {
      ArrowbicArray<Person> array = arrowbic.array(people);
      var closing = java.util.concurrent.CompletableFuture.runAsync(array::close);
      try {
        assertThat(round % 2 == 0 ? array.toList() : array.stream().toList()).isEqualTo(people);
      } catch (IllegalStateException e) {
        assertThat(e).hasMessage("The array is closed");
      }
      closing.join();
    }
  }

  @Test
  void aForgottenArrayIsFreed() throws InterruptedException {
    assertThat(arrowbic.array(people).column("address.city").size()).isEqualTo(500);
    for (int attempt = 0; attempt < 500 && allocator.getAllocatedMemory() > 0; attempt++) {
      System.gc();
      Thread.sleep(10);
    }
  }

  @Test
  void itPrintsAsATable() {
    try (var array = arrowbic.array(people.subList(3, 20));
        var texts = arrowbic.array(List.of("a\u001b[31m\nb"))) {
      assertThat(array.toTable(4))
          .isEqualTo(
              """
              id    address
              ----  ---------------------------------
              3     {"city":"city 3","open":"MONDAY"}
              4     null
              5     {"city":"city 5","open":"MONDAY"}
              null
              first 4 of 17 rows""");
      assertThat(texts.toString()).contains("a\\u001b[31m\\nb").endsWith("1 row");
    }
  }

  @Test
  void itemsOfAUnionOfStructsAreEncodedAgainToTheirField() {
    ArrowType text = ArrowType.Utf8.INSTANCE;
    Field union =
        Fields.nullable(
            "u",
            new ArrowType.Union(UnionMode.Sparse, new int[] {0, 1, 2}),
            Fields.nullable("text", text),
            Fields.struct("one", List.of(Fields.nullable("a", text))),
            Fields.struct("two", List.of(Fields.nullable("a", text), Fields.nullable("b", text))));
    List<Object> values = Arrays.asList("x", Map.of("a", "y"), Map.of("b", "z"), null);

    try (var first = arrowbic.array(union, values);
        var again = arrowbic.array(first.field(), first.toList())) {
      assertThat(first.toList()).hasToString("[x, One[a=y], Two[a=null, b=z], null]");
      assertThat(again.toList()).isEqualTo(first.toList());
    }
  }

  @Test
  void itemsWithTwoColumnsOfOneNameAreEncodedAgainToTheirField() {
    Field row =
        Fields.struct(
            "row",
            List.of(
                Fields.nullable("a", ArrowType.Bool.INSTANCE),
                Fields.nullable("a", ArrowType.Utf8.INSTANCE)));

    try (var first = arrowbic.array(row, List.of(Map.of("a", true, "a_1", "x")));
        var again = arrowbic.array(first.field(), first.toList())) {
      assertThat(again.toList()).hasToString("[Row[a=true, a_1=x]]");
    }
  }
}
