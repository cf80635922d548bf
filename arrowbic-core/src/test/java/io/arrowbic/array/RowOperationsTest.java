package io.arrowbic.array;

import static io.arrowbic.series.Series.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.arrowbic.Arrowbic;
import io.arrowbic.annotation.Column;
import io.arrowbic.value.Tensor;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RowOperationsTest extends OperationTest {
  record Point(int x, int y) {}

  record Shirt(int size, String colour, List<Point> marks) {}

  private final Shirt red = new Shirt(1, "red", List.of());
  private final Shirt blue = new Shirt(2, "blue", null);
  private final ArrowbicArray<Shirt> shirts = array(Shirt.class, red, null, blue);

  @Test
  void aResultOutlivesItsSourceAndAClosedSourceGivesNone() {
    ArrowbicArray<Shirt> joined = shirts.concat(shirts);
    ArrowbicArray<Object> selected = shirts.select("colour");
    ArrowbicArray<String> view = shirts.column("colour");
    ArrowbicArray<String> sorted = view.sort();
    shirts.close();

    assertThat(items(joined)).containsExactly(red, null, blue, red, null, blue);
    assertThat(json(selected)).containsExactly("{'colour':'red'}", "null", "{'colour':'blue'}");
    assertThat(items(sorted)).containsExactly("blue", "red", null);
    assertThatThrownBy(() -> shirts.take(0)).isInstanceOf(IllegalStateException.class);
    assertThatThrownBy(view::toList).isInstanceOf(IllegalStateException.class);
  }

  @Test
  void sliceConcatAndSelectCopyNothing() {
    long before = allocator.getAllocatedMemory();
    keep(keep(keep(shirts.slice(1, 3)).concat(shirts)).select("marks.x", "size"));

    assertThat(allocator.getAllocatedMemory()).isEqualTo(before);
  }

  @Test
  void takeFromThousandsOfChunksGivesTheSameRows() {
    List<Shirt> all =
        IntStream.range(0, 40_000)
            .mapToObj(i -> i % 7 == 0 ? null : new Shirt(i, "c" + i, List.of(new Point(i, -i))))
            .toList();
    ArrowbicArray<Shirt> cut = keep(keep(arrowbic.array(Shirt.class, all)).slice(3, 39_990));
    Arrowbic roomy = Arrowbic.builder().allocator(allocator).build();
    ArrowbicArray<Integer> numbers = keep(roomy.array(IntStream.range(0, 100).boxed().toList()));
    for (int doubling = 0; doubling < 11; doubling++) {
      numbers = keep(numbers.concat(numbers));
    }
    int[] some = new Random(1).ints(33_000, 0, cut.size()).toArray();
    int[] many = new Random(2).ints(1_100_000, 0, numbers.size()).toArray();

    assertThat(items(cut.take(some)))
        .isEqualTo(IntStream.of(some).mapToObj(row -> all.get(row + 3)).toList());
    assertThat(keep(numbers.take(many)).toIntArray())
        .isEqualTo(IntStream.of(many).map(row -> row % 100).toArray());
  }

  @Test
  void theArrayClassIsKept() {
    TensorArray<Integer> tensors =
        keep(arrowbic.array(Tensor.from(Integer.class, new int[][] {{1}, {2}})));
    TensorArray<Integer> taken = keep(keep(tensors.concat(tensors)).take(3, 0));

    assertThat(taken.stack().toArray(int[][].class)).isEqualTo(new int[][] {{2}, {1}});
    assertThat(keep(tensors.filter(new boolean[] {false, true})).stack().shape())
        .containsExactly(1, 1);
  }

  @Test
  void concatBridgesTheStoragesOfOneClass() {
    record Event(Instant time) {}
    Event coarse = new Event(Instant.ofEpochSecond(1));
    Event fine = new Event(Instant.ofEpochSecond(1, 1));
    Arrowbic inMillis = arrowbic.newBuilder().timeUnit(ChronoUnit.MILLIS).build();
    ArrowbicArray<Event> millis = keep(inMillis.array(List.of(coarse)));
    ArrowbicArray<Event> nanos = array(Event.class, fine);
    ArrowbicArray<Event> far =
        keep(inMillis.array(List.of(new Event(Instant.parse("9999-01-01T00:00:00Z")))));

    assertThat(items(nanos.concat(millis))).containsExactly(fine, coarse);
    assertThat(items(millis.concat(nanos))).containsExactly(coarse, fine);
    assertRefused(() -> nanos.concat(far), "Event.time at row 1");
  }

  @Test
  void concatRefusesItemsOfAnotherShape() {
    ArrowbicArray<Object> sizes = keep(shirts.select("size"));
    assertRefused(
        () -> sizes.concat(keep(shirts.select("size", "colour"))), "Cannot concatenate", "colour");
    assertRefused(() -> sizes.concat(array(String.class, "a")), "Cannot concatenate", "String");
  }

  @Test
  void replaceKeepsTheClassAndNullItems() {
    List<Point> marks = List.of(new Point(1, 2));

    assertThat(items(shirts.replace("size", List.of(7L, 8L, 9L))))
        .containsExactly(new Shirt(7, "red", List.of()), null, new Shirt(9, "blue", null));
    assertThat(items(shirts.replace("marks", listOf(marks, null, List.of(Map.of("x", 1, "y", 2))))))
        .containsExactly(new Shirt(1, "red", marks), null, new Shirt(2, "blue", marks));
  }

  @Test
  void wrongValuesLengthsAndPositionsNameWhatWasExpected() {
    assertRefused(
        () -> shirts.replace("size", List.of(1, 2)), "\"size\"", "expected 3 values", "got 2");
    assertRefused(() -> shirts.replace("size", listOf(1, null, null)), "size at row 2", "null");
    assertRefused(() -> shirts.replace("size", listOf(1, 2, "L")), "size at row 2", "Integer");
    assertRefused(
        () -> shirts.replace("colour", shirts.column("size")), "colour at row 0", "String");
    assertRefused(() -> shirts.replace("marks.x", List.of(1, 2, 3)), "through a list");
    assertRefused(() -> shirts.filter(new boolean[2]), "expected 3 values", "got 2");
    assertThatThrownBy(() -> shirts.take(0, 3))
        .isInstanceOf(IndexOutOfBoundsException.class)
        .hasMessageContaining("less than 3");
    assertThatThrownBy(() -> shirts.take(-1)).isInstanceOf(IndexOutOfBoundsException.class);
  }

  @Test
  void primitiveColumnsReadIntoPrimitiveArrays() {
    record Reading(short level, double value, boolean valid) {}
    ArrowbicArray<Reading> readings =
        array(Reading.class, new Reading((short) 1, 2, true), new Reading((short) -3, 0.5, false));

    assertThat(readings.column("level").toIntArray()).containsExactly(1, -3);
    assertThat(keep(readings.slice(1, 2)).column("level").toLongArray()).containsExactly(-3);
    assertThat(readings.column("value").toDoubleArray()).containsExactly(2, 0.5);
    assertThat(readings.column("valid").toBooleanArray()).containsExactly(true, false);
    assertRefused(() -> array(Long.class, 1L, 1L << 31).toIntArray(), "row 1");
    assertRefused(() -> shirts.column("size").toIntArray(), "size at row 1", "null");
    assertRefused(() -> shirts.column("colour").toLongArray(), "Long");
  }

  @Test
  void namesWithDotsAreReachedByTheirSegments() {
    record Inner(int b) {}
    record Dotted(Inner a, @Column(name = "a.b") int flat) {}
    ArrowbicArray<Dotted> rows =
        array(Dotted.class, new Dotted(new Inner(1), 9), new Dotted(new Inner(2), 8));
    List<String> flat = List.of("a.b");

    assertThat(rows.column("a.b").toIntArray()).containsExactly(1, 2);
    assertThat(keep(rows.sort(SortKey.ascending(flat))).column(flat).toIntArray())
        .containsExactly(8, 9);
    assertThat(json(keep(rows.with(flat, col(flat).plus(col("a.b")))).select(List.of(flat))))
        .containsOnly("{'a.b':10}");
  }
}
