package io.arrowbic.internal.util;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;

/** Waits for work of other threads. */
public final class Futures {
  private Futures() {}

  /** The result, or the work's own failure. */
  public static <T> T join(CompletableFuture<T> future) {
    try {
      return future.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException failure ? failure : e;
    }
  }

  /**
   * Waits for work that is no longer wanted and frees its result. Nobody needs its failure then.
   */
  public static <T> void discard(CompletableFuture<T> future, Consumer<T> free) {
    future.thenAccept(free).exceptionally(failure -> null).join();
  }
}
