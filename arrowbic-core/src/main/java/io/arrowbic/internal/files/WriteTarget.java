package io.arrowbic.internal.files;

import io.arrowbic.internal.column.BatchSink;
import java.io.IOException;
import org.apache.arrow.vector.types.pojo.Schema;

/**
 * Where a write goes.
 *
 * @param name what messages call it
 */
public record WriteTarget(String name, boolean isPath, Opener opener) {
  /** Starts the write. The sink's {@code finish} commits it, and its {@code close} discards it. */
  public interface Opener {
    BatchSink open(Schema schema) throws IOException;
  }
}
