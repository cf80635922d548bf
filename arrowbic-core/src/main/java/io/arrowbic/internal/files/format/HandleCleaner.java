package io.arrowbic.internal.files.format;

import java.lang.ref.Cleaner;

/**
 * Closes forgotten readers and writers, on a thread of their own since that may wait for a disk.
 */
public final class HandleCleaner {
  private static final Cleaner CLEANER = Cleaner.create();

  private HandleCleaner() {}

  public static Cleaner.Cleanable register(Object handle, Runnable close) {
    return CLEANER.register(handle, close);
  }
}
