package io.arrowbic.array;

import static io.arrowbic.series.Series.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.arrowbic.Arrowbic;
import io.arrowbic.internal.column.copy.ColumnParts;
import java.util.List;
import java.util.Set;
import java.util.Spliterator;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The items of an array are made on other threads if a stream is parallel, and only then. */
class ArrayStreamsTest extends OperationTest {
  record Row(int id, String name) {}

  record Picky(int id, String name) {
    Picky {
      if (id == 4321) {
        throw new IllegalArgumentException("not this one");
      }
    }
  }

  record Id(int value) {}

  private final List<Row> rows =
      IntStream.range(0, 5000).mapToObj(i -> new Row(i, "row " + i)).toList();
  private final ArrowbicArray<Row> array = keep(arrowbic.array(Row.class, rows));

  @Test
  void aParallelStreamKeepsTheOrder() {
    assertThat(array.stream().parallel().toList()).isEqualTo(rows);
    assertThat(keep(array.slice(7, 4990)).stream().parallel().skip(100).limit(3000).toList())
        .isEqualTo(rows.subList(107, 3107));
    assertThat(array.stream().parallel().filter(row -> row.id % 1000 == 999).findFirst())
        .contains(rows.get(999));
    assertThat(keep(array.slice(0, 0)).stream().parallel().toList()).isEmpty();
  }

  @Test
  void aParallelStreamNamesTheRowThatFails() throws InterruptedException {
    ArrowbicArray<Picky> picky = keep(array.as(Picky.class));
    ForkJoinPool pool = new ForkJoinPool(4);

    assertRefused(
        () -> pool.submit(() -> picky.stream().parallel().toList()).join(),
        "at row 4321",
        "not this one");
    // The other threads of a stream that has failed go on, and hold the data while they decode.
    pool.shutdown();
    assertThat(pool.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
  }

  @Test
  void aPartOfAStreamFailsOnceTheArrayIsClosed() {
    Spliterator<Row> part = array.spliterator().trySplit();
    assertThat(part.tryAdvance(row -> assertThat(row.id).isZero())).isTrue();
    array.close();

    assertThatThrownBy(() -> part.forEachRemaining(row -> {}))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("closed");
  }

  @Test
  void otherCallsRunTheUsersCodeOnTheCallersThread() {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    Arrowbic watched =
        Arrowbic.builder()
            .allocator(allocator)
            .map(
                "test.id",
                Id.class,
                Integer.class,
                id -> {
                  threads.add(Thread.currentThread());
                  return id.value;
                },
                value -> {
                  threads.add(Thread.currentThread());
                  return new Id(value);
                })
            .build();
    record Holder(Id id) {}
    int count = 2 * ColumnParts.ROWS;
    ArrowbicArray<Holder> large =
        keep(
            watched.array(
                Holder.class,
                IntStream.range(0, count).mapToObj(i -> new Holder(new Id(i))).toList()));

    assertThat(items(large.filter(col("id").eq(new Id(count - 1))))).hasSize(1);
    assertThat(large.stream().filter(holder -> holder.id.value >= 0).count()).isEqualTo(count);
    assertThat(threads).containsExactly(Thread.currentThread());
  }
}
