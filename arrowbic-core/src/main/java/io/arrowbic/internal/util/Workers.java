package io.arrowbic.internal.util;

import java.util.concurrent.Executor;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TransferQueue;

/**
 * A bounded number of daemon threads. Each ends soon after its last task, so there is nothing to
 * shut down, and they still work while the JVM is ending.
 */
public final class Workers implements Executor {
  /** Twice the cores, since some of the threads are always waiting for a file or for a turn. */
  public static final int THREADS = 2 * Runtime.getRuntime().availableProcessors();

  private static final long IDLE_MILLIS = 100;

  // This queue has no lock. A virtual thread that waits for one with no carrier can block all
  // others.
  private final TransferQueue<Runnable> queue = new LinkedTransferQueue<>();
  private final ThreadPoolExecutor pool;

  public Workers(String name) {
    this.pool =
        new ThreadPoolExecutor(
            THREADS,
            THREADS,
            IDLE_MILLIS,
            TimeUnit.MILLISECONDS,
            queue,
            work -> thread(name, work));
    pool.allowCoreThreadTimeOut(true);
  }

  /** It serves many callers, so it takes nothing from the one that happens to start it. */
  private static Thread thread(String name, Runnable work) {
    Thread thread = new Thread(null, work, name, 0, false);
    thread.setContextClassLoader(Workers.class.getClassLoader());
    thread.setDaemon(true);
    return thread;
  }

  @Override
  public void execute(Runnable work) {
    // The pool alone would start a thread even if one is idle.
    if (!queue.tryTransfer(work)) {
      pool.execute(work);
    }
  }

  /** Takes back one run of some work, if one is still waiting for a thread. */
  public boolean withdraw(Runnable work) {
    return queue.remove(work);
  }
}
