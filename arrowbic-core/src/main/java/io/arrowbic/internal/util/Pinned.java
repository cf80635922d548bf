package io.arrowbic.internal.util;

import java.util.function.Supplier;

/**
 * Keeps a virtual thread on its carrier while it takes Arrow's memory, on Java 21 to 23.
 *
 * <p>Arrow frees a buffer within a monitor, which there holds the carrier, and Netty then waits for
 * a lock that wakes only the thread that has waited longest. If that one has left its carrier, and
 * threads that are freeing hold all of them, nothing ever runs again.
 */
public final class Pinned {
  private static final boolean MONITORS_PIN =
      Runtime.version().feature() >= 21 && Runtime.version().feature() < 24;

  private Pinned() {}

  /** Runs short work that allocates, and waits for nothing else. */
  public static <R> R allocating(Supplier<R> work) {
    if (!MONITORS_PIN) {
      return work.get();
    }
    // The compiler would drop the lock of an object that no other thread can see.
    synchronized (Thread.currentThread()) {
      return work.get();
    }
  }
}
