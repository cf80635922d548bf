package io.arrowbic.io;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;

/** A call on a thread of its own, which goes on only as far as a test lets it. */
final class Party extends Thread {
  private final Runnable call;
  private final Thread test = Thread.currentThread();
  private final Semaphore resumed = new Semaphore(0);
  private volatile boolean stopped;
  private volatile boolean ended;
  private volatile int left = Integer.MAX_VALUE;
  private volatile Fault fault = Fault.PAUSE;
  private volatile boolean met;
  private volatile Throwable failure;

  /** What meets one of the party's requests. */
  enum Fault {
    PAUSE,
    ONE_FAILURE,
    /** No request works from then on, which is also all that a store sees of a killed process. */
    DOWN
  }

  Party(Runnable call) {
    this.call = call;
    setDaemon(true);
  }

  /** The {@link WatchedStore.Watcher} of a store that parties use. */
  static void watch(String request) throws IOException {
    if (Thread.currentThread() instanceof Party party) {
      party.request();
    }
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // The test sets it only while this thread waits.
  private void request() throws IOException {
    boolean now = left-- == 0;
    met |= now;
    if (now && fault == Fault.PAUSE) {
      stopped = true;
      LockSupport.unpark(test);
      resumed.acquireUninterruptibly();
    } else if (now || (met && fault == Fault.DOWN)) {
      throw new IOException("the store is down");
    }
  }

  @Override
  public void run() {
    try {
      call.run();
    } catch (RuntimeException | Error e) {
      failure = e;
    } finally {
      ended = true;
      LockSupport.unpark(test);
    }
  }

  /** Returns whether the party had more than so many requests to make. */
  boolean runUntil(int requests, Fault fault) {
    this.fault = fault;
    met = false;
    left = requests;
    if (getState() == State.NEW) {
      start();
    } else if (stopped) {
      stopped = false;
      resumed.release();
    }
    while (!ended && !stopped && !waitsForAnother()) {
      LockSupport.parkNanos(500_000);
    }
    return met;
  }

  /** Runs to the end, or until it waits for the lock of a party that has been stopped. */
  void runOn() {
    runUntil(Integer.MAX_VALUE, Fault.PAUSE);
  }

  private boolean waitsForAnother() {
    if (getState() != State.BLOCKED) {
      return false;
    }
    ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(getId());
    return info != null && String.valueOf(info.getLockName()).startsWith("java.lang.String");
  }

  /** After its end: what the call threw, if anything. */
  Throwable failure() {
    while (!ended) {
      runOn();
    }
    return failure;
  }
}
