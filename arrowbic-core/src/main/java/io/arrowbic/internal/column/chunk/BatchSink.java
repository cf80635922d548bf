package io.arrowbic.internal.column.chunk;

import io.arrowbic.codec.Chunk;

/** Takes the record batches of one file or stream. For one thread. */
public interface BatchSink extends AutoCloseable {
  /** Appends a struct chunk with no null rows. The caller keeps its reference. */
  void write(Chunk batch);

  /**
   * The same for a batch that an encoder has just made. Like a {@code RowCopier}'s it holds no
   * unused values, and nothing will write to its buffers.
   */
  default void writeEncoded(Chunk batch) {
    write(batch);
  }

  /** Writes the end, without which the output is not whole. */
  void finish();

  /** Frees what it holds. Unless {@link #finish} came first, it writes no end. */
  @Override
  void close();
}
