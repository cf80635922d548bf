package io.arrowbic.parquet.internal.dataset;

import io.arrowbic.internal.util.ExitGuard;
import io.arrowbic.internal.util.Futures;
import io.arrowbic.internal.util.Workers;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;

/**
 * Runs the calls into Dataset: only so many at once, and never on a virtual thread.
 *
 * <p>Dataset calls back into Java to take and free buffers, for which it needs Netty's lock. That
 * lock wakes only the thread that has waited longest. If this is a virtual one, and calls into
 * Dataset hold all the carriers, nothing ever runs again.
 */
final class DatasetThreads {
  /** Calls that stay on their platform thread, which spares a small one the hand-over. */
  private static final Semaphore IN_PLACE = new Semaphore(Workers.THREADS);

  private static final Workers OTHERS = new Workers("arrowbic-dataset");

  /**
   * For callers that are within a step. During shutdown, every thread of {@link #OTHERS} may be
   * blocked until that step ends.
   */
  private static final Workers WITHIN_STEPS = new Workers("arrowbic-dataset");

  private DatasetThreads() {}

  /** Runs a call as a step of the {@link ExitGuard}, and waits for it. It starts no other step. */
  static void run(Runnable call) {
    if (!isVirtual() && IN_PLACE.tryAcquire()) {
      try {
        ExitGuard.run(call::run);
      } finally {
        IN_PLACE.release();
      }
    } else if (ExitGuard.isInStep()) {
      Futures.join(CompletableFuture.runAsync(call, WITHIN_STEPS));
    } else {
      Futures.join(CompletableFuture.runAsync(() -> ExitGuard.run(call::run), OTHERS));
    }
  }

  /** Java 17 has no {@code Thread.isVirtual}. */
  private static boolean isVirtual() {
    return Thread.currentThread().getClass().getName().equals("java.lang.VirtualThread");
  }
}
