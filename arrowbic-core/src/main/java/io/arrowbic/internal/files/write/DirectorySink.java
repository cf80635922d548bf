package io.arrowbic.internal.files.write;

import io.arrowbic.codec.Chunk;
import io.arrowbic.internal.column.chunk.BatchSink;
import io.arrowbic.internal.files.format.FormatSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Schema;

/** Writes one part, or those of many partitions, which join the directory when it is finished. */
final class DirectorySink implements BatchSink {
  private final StagedDirectory directory;
  private final BatchSink files;

  DirectorySink(FormatSettings settings, Path path, Schema schema) throws IOException {
    List<Integer> keys = PartitionSink.keys(schema, settings);
    directory = new StagedDirectory(settings, path, schema);
    try {
      files =
          keys.isEmpty()
              ? new FileSink(settings, directory.newFile(List.of()), schema)
              : new PartitionSink(settings, directory, schema, keys);
    } catch (IOException | RuntimeException | Error e) {
      try (directory) {
        throw e;
      }
    }
  }

  @Override
  public void write(Chunk batch) {
    files.write(batch);
  }

  @Override
  public void writeEncoded(Chunk batch) {
    files.writeEncoded(batch);
  }

  @Override
  public void finish() {
    files.finish();
    try {
      directory.commit();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    try (directory) {
      files.close();
    }
  }
}
