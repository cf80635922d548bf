package io.arrowbic.io;

import org.jspecify.annotations.Nullable;

/**
 * Writes items in bounded memory. Nothing appears under the target's name until {@link #close}.
 *
 * <p>A write that fails aborts the writer. It cannot see your own code fail, though: call {@link
 * #abort} then, or {@code close} commits the items written so far. Threads may share a writer.
 *
 * @param <T> the class of the items
 */
public interface ItemWriter<T> extends AutoCloseable {
  /**
   * Appends an item. It is encoded at once, so the caller may change and reuse it.
   *
   * @param item the item; null only where the items lie in one item column
   */
  void write(@Nullable T item);

  /**
   * Appends items. An {@code ArrowbicArray} of this writer's Field is written with no item built.
   *
   * @param items the items, which the caller keeps
   */
  void writeAll(Iterable<? extends T> items);

  /**
   * Discards all that was written, and leaves the target as it was. After a close it does nothing.
   */
  void abort();

  /** Commits the items, unless the writer was aborted. Closing it again does nothing. */
  @Override
  void close();
}
