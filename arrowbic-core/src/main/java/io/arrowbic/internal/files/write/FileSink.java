package io.arrowbic.internal.files.write;

import io.arrowbic.codec.Chunk;
import io.arrowbic.internal.column.chunk.BatchSink;
import io.arrowbic.internal.files.format.FormatSettings;
import io.arrowbic.internal.files.store.StagedFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.arrow.vector.types.pojo.Schema;

/** Writes one file, which appears under its name when it is finished. */
final class FileSink implements BatchSink {
  private final StagedFile file;
  private final BatchSink engine;

  /** It takes the file over. */
  FileSink(FormatSettings settings, StagedFile file, Schema schema) throws IOException {
    this.file = file;
    try {
      engine =
          settings
              .engine()
              .create(
                  file.channel(),
                  file.name(),
                  file.scratch(),
                  schema,
                  settings.writing(),
                  settings.memory());
    } catch (RuntimeException | Error e) {
      try (file) {
        throw e;
      }
    }
  }

  @Override
  public void write(Chunk batch) {
    engine.write(batch);
  }

  @Override
  public void writeEncoded(Chunk batch) {
    engine.writeEncoded(batch);
  }

  @Override
  public void finish() {
    engine.finish();
    try {
      file.commit();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    try (file) {
      engine.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
