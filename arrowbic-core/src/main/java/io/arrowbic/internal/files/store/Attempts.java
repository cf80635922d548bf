package io.arrowbic.internal.files.store;

import io.arrowbic.internal.bytes.Providers;
import io.arrowbic.internal.failure.Failures;
import java.io.IOException;

/**
 * Runs the steps that follow a commit's decision or its failure, none of which may be given up
 * lightly.
 */
public final class Attempts {
  private static final int MOST = 3;

  private Attempts() {}

  /** Repeats work that fails, which must do no harm. An interrupt waits until it is over. */
  static <R> R call(Failures.Work<R> work) throws IOException {
    boolean interrupted = false;
    try {
      for (int attempt = 1; ; attempt++) {
        interrupted |= Thread.interrupted();
        try {
          return work.run();
        } catch (IOException e) {
          if (attempt == MOST) {
            throw e;
          }
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  static void run(Failures.Step step) throws IOException {
    call(
        () -> {
          step.run();
          return true;
        });
  }

  /**
   * Removes something hidden. To fail in that changes no outcome, and must not hide the real one.
   */
  public static void tidy(Failures.Step step) {
    try {
      run(() -> Providers.run(step));
    } catch (IOException stillFailing) {
      // A later commit or the user removes it.
    }
  }
}
