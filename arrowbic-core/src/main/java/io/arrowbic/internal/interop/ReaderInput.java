package io.arrowbic.internal.interop;

import io.arrowbic.codec.Chunk;
import io.arrowbic.internal.bind.Binder;
import io.arrowbic.internal.files.Input;
import io.arrowbic.internal.io.BatchSource;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/** An {@code ArrowReader} as the layer of items reads it. The reader stays its owner's to close. */
public final class ReaderInput implements Input, BatchSource {
  private final ArrowReader reader;
  private final Imports imports;
  private final Schema schema;

  public ReaderInput(ArrowReader reader, Binder binder) throws IOException {
    this.reader = reader;
    this.imports = new Imports(binder, reader);
    this.schema = imports.schema(reader.getVectorSchemaRoot());
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public BatchSource scan(Schema projection, RowGroups rowGroups) {
    return this;
  }

  @Override
  public @Nullable Chunk next() {
    try {
      if (!reader.loadNextBatch()) {
        return null;
      }
      VectorSchemaRoot root = reader.getVectorSchemaRoot();
      try (Chunk batch = imports.batch(schema, root)) {
        // A reader that fills its root in place would overwrite this batch with the next.
        root.clear();
        return batch.retain();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public double progress(long row) {
    return 0;
  }

  @Override
  public void close() {}
}
