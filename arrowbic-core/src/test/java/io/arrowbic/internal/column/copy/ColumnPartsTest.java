package io.arrowbic.internal.column.copy;

import static io.arrowbic.series.Series.col;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.arrowbic.Arrowbic;
import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.codec.Chunk;
import io.arrowbic.internal.column.chunk.ColumnData;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.util.Workers;
import io.arrowbic.testing.Jvm;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Semaphore;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Each case blocks threads that all callers share, so it has a JVM of its own. */
@Timeout(600)
class ColumnPartsTest {
  private static final Field NOTHING = Fields.struct("", List.of());

  record Cell(int id) {}

  @TempDir Path directory;

  @Test
  void operationsDoNotPileUpWhileTheCommonPoolIsBlocked() throws Exception {
    run("common");
  }

  @Test
  void aCallLeavesNothingForHelpersThatAreBusy() throws Exception {
    run("helpers");
  }

  private void run(String blocked) throws Exception {
    Process process =
        Jvm.start(
            getClass(), directory, List.of("-Xmx256m", "-XX:ActiveProcessorCount=2"), blocked);
    try {
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      assertThat(process.waitFor()).as(output).isZero();
    } finally {
      process.destroyForcibly();
    }
  }

  public static void main(String[] args) {
    if (args[0].equals("common")) {
      withTheCommonPoolBlocked();
    } else {
      withTheHelpersBlocked();
    }
  }

  private static void withTheCommonPoolBlocked() {
    Semaphore blocked = new Semaphore(0);
    ForkJoinPool.commonPool()
        .execute(
            () -> {
              blocked.release();
              new Semaphore(0).acquireUninterruptibly();
            });
    blocked.acquireUninterruptibly();
    int[] rows = IntStream.range(0, 1_000_000).map(i -> 999_999 - i).toArray();
    try (ArrowbicArray<Cell> array =
        Arrowbic.create().array(Cell.class, IntStream.of(rows).mapToObj(Cell::new).toList())) {
      for (int i = 0; i < 150; i++) {
        checkFirst(array.take(rows), 0);
        checkFirst(array.filter(col("id").lt(999_999)), 999_998);
        if (i % 30 == 0) {
          checkFirst(array.sort("id"), 0);
        }
      }
    }
    assertThat(ForkJoinPool.commonPool().getQueuedSubmissionCount()).isZero();
  }

  private static void checkFirst(ArrowbicArray<Cell> result, int id) {
    try (result) {
      assertThat(result.get(0).id()).isEqualTo(id);
    }
  }

  private static void withTheHelpersBlocked() {
    Semaphore blocked = new Semaphore(0);
    IntFunction<ColumnData> never =
        part -> {
          blocked.release();
          return new CompletableFuture<ColumnData>().join();
        };
    for (int i = 0; i < Workers.THREADS; i++) {
      Thread caller = new Thread(() -> ColumnParts.make(NOTHING, 2, never));
      caller.setDaemon(true);
      caller.start();
    }
    blocked.acquireUninterruptibly(2 * Workers.THREADS);
    WeakReference<?> maker = usedMaker();
    System.gc();
    assertThat(maker.get()).isNull();
  }

  private static WeakReference<?> usedMaker() {
    int[] rows = {1, 2};
    IntFunction<ColumnData> maker =
        part -> {
          try (ColumnData.Builder one = new ColumnData.Builder()) {
            one.add(Chunk.struct(rows[part], List.of()));
            return one.build(NOTHING);
          }
        };
    try (ColumnData both = ColumnParts.make(NOTHING, 2, maker)) {
      assertThat(both.size()).isEqualTo(3);
    }
    return new WeakReference<>(maker);
  }
}
