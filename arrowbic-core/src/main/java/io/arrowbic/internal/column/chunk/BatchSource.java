package io.arrowbic.internal.column.chunk;

import io.arrowbic.codec.Chunk;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/** The record batches of one file or stream, in order. For one thread. */
public interface BatchSource extends AutoCloseable {
  /** The schema of the batches, with its Fields in the form that {@code Fields} describes. */
  Schema schema();

  /**
   * The next batch, as a struct chunk that the caller closes and that outlives this source; null
   * after the last. Its buffers are valid for the schema, so they can be read with no more checks.
   */
  @Nullable Chunk next();

  /** Lets later batches hold text as a dictionary, though its Field declares none. */
  default void allowDictionaries() {}

  /**
   * Starts work on the batches that are to come, if the format decodes ahead.
   *
   * @return whether all are under way, and there is room for those of the next file
   */
  default boolean start() {
    return false;
  }

  /**
   * How many rows were passed over before the batch that was given last, or in all after the end.
   */
  default long skippedRows() {
    return 0;
  }

  @Override
  void close();
}
