package io.arrowbic.internal.column.copy;

import io.arrowbic.internal.column.chunk.ColumnData;
import io.arrowbic.internal.column.chunk.Memory;
import io.arrowbic.internal.util.Futures;
import io.arrowbic.internal.util.Workers;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.pojo.Field;

/** Makes a large column in parts, on other threads as well as the caller's. */
public final class ColumnParts {
  /** The rows that a part has work for. Where parts end does not depend on the machine. */
  public static final int ROWS = 4 * Memory.CHUNK_ROWS;

  private static final int MAX_HELPERS = Runtime.getRuntime().availableProcessors() - 1;
  private static final Workers HELPERS = new Workers("arrowbic-array");

  private ColumnParts() {}

  /**
   * The parts end to end. If some fail, so does this, as the first of them did.
   *
   * @param maker it must run no code of the user's, since it runs on any thread
   */
  public static ColumnData make(Field field, int count, IntFunction<ColumnData> maker) {
    if (count == 1) {
      return maker.apply(0);
    }
    List<CompletableFuture<ColumnData>> parts =
        Stream.generate(CompletableFuture<ColumnData>::new).limit(count).toList();
    AtomicInteger next = new AtomicInteger();
    Runnable work =
        () -> {
          for (int part = next.getAndIncrement(); part < count; part = next.getAndIncrement()) {
            try {
              parts.get(part).complete(maker.apply(part));
            } catch (RuntimeException | Error e) {
              parts.get(part).completeExceptionally(e);
            }
          }
        };
    // The caller takes whatever no other thread has, so busy helpers delay nothing.
    for (int i = Math.min(count - 1, MAX_HELPERS); i > 0; i--) {
      HELPERS.execute(work);
    }
    work.run();
    while (HELPERS.withdraw(work)) {
      // A task left in the queue would keep the rows and the parts in memory until a helper is
      // free.
    }
    try (ColumnData.Builder all = new ColumnData.Builder()) {
      parts.forEach(part -> Futures.join(part).slices().forEach(all::share));
      return all.build(field);
    } finally {
      parts.forEach(part -> Futures.discard(part, ColumnData::close));
    }
  }
}
