package io.arrowbic.internal.files;

import io.arrowbic.io.ItemWriter;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import org.jspecify.annotations.Nullable;

/** A write as its user holds it: safe under threads, and discarded if it is forgotten. */
final class Writer<T> implements ItemWriter<T> {
  private final Writing<T> writing;
  private final Cleaner.Cleanable cleanable;
  private @Nullable String ended;

  Writer(Writing<T> writing) {
    this.writing = writing;
    this.cleanable = Forgotten.register(this, writing::close);
  }

  @Override
  public synchronized void write(@Nullable T item) {
    checkOpen();
    try {
      writing.add(item);
    } catch (Throwable e) {
      abortFor(e);
      throw e;
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  @Override
  public void writeAll(Iterable<? extends T> items) {
    try {
      // The caller's iterator runs with no lock held, so that another thread can abort meanwhile.
      if (!writeStored(items)) {
        for (T item : items) {
          write(item);
        }
      }
    } catch (Throwable e) {
      abortFor(e);
      throw e;
    }
  }

  private synchronized boolean writeStored(Iterable<? extends T> items) {
    checkOpen();
    try {
      return writing.addStored(items);
    } catch (Throwable e) {
      abortFor(e);
      throw e;
    }
  }

  @Override
  public void abort() {
    end("aborted");
  }

  @Override
  public synchronized void close() {
    if (ended == null) {
      try {
        writing.finish();
      } catch (Throwable e) {
        abortFor(e);
        throw e;
      }
      end("closed");
    }
  }

  private void checkOpen() {
    if (ended != null) {
      throw new IllegalStateException("The writer was " + ended);
    }
  }

  private void abortFor(Throwable failure) {
    try {
      end("aborted by an earlier failure");
    } catch (RuntimeException e) {
      failure.addSuppressed(e);
    }
  }

  private synchronized void end(String how) {
    if (ended == null) {
      ended = how;
      cleanable.clean();
    }
  }
}
