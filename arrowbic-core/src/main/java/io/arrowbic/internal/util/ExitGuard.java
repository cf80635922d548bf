package io.arrowbic.internal.util;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/**
 * Lets the JVM end cleanly: never within a step that must not be cut, and with no temporary file
 * left. A JVM that halts within a call of Arrow Dataset hangs for good.
 *
 * <p>Shutdown hooks run side by side, and a user's may still write, on any thread. So our hook
 * cannot stop the work or delete anything. It only waits for the steps under way, and leaves the
 * files to {@link File#deleteOnExit}, which acts after the last hook. The JDK locks {@code
 * DeleteOnExitHook} to begin that deletion, and each step that starts during shutdown holds the
 * same lock. A step therefore ends before the JVM goes on, or never starts.
 */
public final class ExitGuard {
  private static final long LINGER_NANOS = 40_000_000;
  private static final ReentrantReadWriteLock STEPS = new ReentrantReadWriteLock();
  private static final Object DELETION =
      Objects.requireNonNullElseGet(
          Class.forName(File.class.getModule(), "java.io.DeleteOnExitHook"), Object::new);

  // deleteOnExit would keep each name for ever, so it is called only once the JVM is ending.
  private static final Set<Path> TEMPORARY = Collections.synchronizedSet(new LinkedHashSet<>());
  private static volatile boolean ending;
  private static volatile long quietAt = System.nanoTime();

  static {
    Thread hook = new Thread(null, ExitGuard::begin, "arrowbic-exit", 0, false);
    hook.setContextClassLoader(null);
    try {
      Runtime.getRuntime().addShutdownHook(hook);
    } catch (IllegalStateException alreadyEnding) {
      ending = true;
    }
  }

  private ExitGuard() {}

  /** Short work. It must not wait for a step of another thread, nor for another process. */
  public interface Step<R, E extends Exception> {
    R run() throws E;
  }

  /** The same with no result. */
  public interface Action<E extends Exception> {
    void run() throws E;
  }

  /** Runs a step, for which the JVM's end waits. If it is too late for that, it never returns. */
  public static <R, E extends Exception> R call(Step<R, E> step) throws E {
    STEPS.readLock().lock();
    try {
      if (!ending) {
        return step.run();
      }
      synchronized (DELETION) {
        if (!isHalting()) {
          return step.run();
        }
      }
    } finally {
      STEPS.readLock().unlock();
    }
    // The JVM is about to halt, so an exception would only print a misleading trace.
    while (true) {
      LockSupport.park();
    }
  }

  public static <E extends Exception> void run(Action<E> action) throws E {
    call(
        () -> {
          action.run();
          return true;
        });
  }

  /**
   * Keeps the JVM from halting for a moment after this step, at no cost while it is not ending. A
   * native thread is still on its way out of the JVM when Java code last hears of it.
   */
  public static void linger() {
    quietAt = System.nanoTime() + LINGER_NANOS;
    if (ending) {
      awaitQuiet();
    }
  }

  private static void awaitQuiet() {
    for (long left; (left = quietAt - System.nanoTime()) > 0; ) {
      LockSupport.parkNanos(left);
    }
  }

  /** Whether this thread is within a step. */
  public static boolean isInStep() {
    return STEPS.getReadHoldCount() > 0;
  }

  /**
   * Has a file or an empty directory deleted when the JVM ends, before any that were named earlier.
   * Whatever makes it does so within a step.
   */
  public static Path temporary(Path path) {
    if (path.getFileSystem().equals(FileSystems.getDefault())) {
      run(
          () -> {
            if (ending) {
              path.toFile().deleteOnExit();
            } else {
              TEMPORARY.add(path);
            }
          });
    }
    return path;
  }

  /** Deletes a {@link #temporary} path now, if it exists. */
  public static void delete(Path path) throws IOException {
    run(() -> Files.deleteIfExists(path));
    TEMPORARY.remove(path);
  }

  private static void begin() {
    STEPS.writeLock().lock();
    try {
      ending = true;
      TEMPORARY.forEach(path -> path.toFile().deleteOnExit());
      awaitQuiet();
    } finally {
      STEPS.writeLock().unlock();
    }
  }

  /**
   * The JDK refuses {@code deleteOnExit} once the last hook has ended. The empty name deletes
   * nothing.
   */
  private static boolean isHalting() {
    try {
      new File("").deleteOnExit();
      return false;
    } catch (IllegalStateException | LinkageError tooLate) {
      return true;
    }
  }
}
