package io.arrowbic.internal.files.store;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Lets a commit that has been asked for end, though its thread is interrupted or the JVM is ending.
 */
public final class CommitGuard {
  private static final Map<Thread, CompletableFuture<Boolean>> UNDER_WAY =
      new ConcurrentHashMap<>();

  static {
    // ExitGuard's steps go on while any hook runs.
    Runnable await = () -> List.copyOf(UNDER_WAY.values()).forEach(CompletableFuture::join);
    Thread hook = new Thread(null, await, "arrowbic-commits", 0, false);
    hook.setContextClassLoader(null);
    try {
      Runtime.getRuntime().addShutdownHook(hook);
    } catch (IllegalStateException alreadyEnding) {
      // Only another hook can be committing, and the JVM waits for that.
    }
  }

  private CommitGuard() {}

  /** Runs a commit, for which the JVM's end waits. So it must not wait for a stream's reader. */
  public static void awaited(Runnable commit) {
    UNDER_WAY.putIfAbsent(Thread.currentThread(), new CompletableFuture<>());
    try {
      commit.run();
    } finally {
      release();
    }
  }

  /** Keeps an interrupt that has come already from closing a commit's files. */
  public static void beforeInterrupt(Runnable commit) {
    boolean interrupted = Thread.interrupted();
    try {
      commit.run();
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** The JVM's end no longer waits for this thread's commit. */
  static void release() {
    CompletableFuture<Boolean> done = UNDER_WAY.remove(Thread.currentThread());
    if (done != null) {
      done.complete(true);
    }
  }
}
