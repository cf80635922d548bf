package io.arrowbic.parquet.internal.dataset;

import io.arrowbic.codec.Chunk;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.apache.arrow.c.ArrowArray;
import org.apache.arrow.dataset.jni.JniWrapper;
import org.apache.arrow.dataset.jni.NativeMemoryPool;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * Reads files of one schema through Dataset's native calls. Its Java classes would have the schema
 * parsed and sent back and forth for each file. Thread-safe.
 */
public final class DatasetReader {
  private static final int PARQUET = 0;

  private final Field form;
  private volatile byte @Nullable [] schema;

  /** The files hold the children of a struct, in the physical types or as dictionaries of those. */
  public DatasetReader(Field form) {
    this.form = form;
  }

  /** Gives each row group of a file to {@code output}, which takes the chunk over. */
  public void read(Path file, BufferAllocator allocator, Consumer<Chunk> output) {
    DatasetThreads.run(
        () -> {
          JniWrapper calls = JniWrapper.get();
          long dataset = open(calls, file);
          try {
            // Any pool but the default one crashes the JVM if a scan is closed early.
            long scanner =
                calls.createScanner(
                    dataset,
                    null,
                    null,
                    null,
                    Integer.MAX_VALUE,
                    -1,
                    null,
                    NativeMemoryPool.getDefault().getNativeInstanceId());
            try {
              for (Chunk batch = next(calls, scanner, allocator);
                  batch != null;
                  batch = next(calls, scanner, allocator)) {
                output.accept(batch);
              }
            } finally {
              calls.closeScanner(scanner);
            }
          } finally {
            calls.closeDataset(dataset);
          }
        });
  }

  private long open(JniWrapper calls, Path file) {
    long factory =
        org.apache.arrow.dataset.file.JniWrapper.get()
            .makeFileSystemDatasetFactory(file.toUri().toString(), PARQUET, null);
    try {
      byte[] known = schema;
      if (known == null) {
        known = calls.inspectSchema(factory);
        schema = known;
      }
      return calls.createDataset(factory, known);
    } finally {
      calls.closeDatasetFactory(factory);
    }
  }

  private @Nullable Chunk next(JniWrapper calls, long scanner, BufferAllocator allocator) {
    ArrowArray array = ArrowArray.allocateNew(allocator);
    boolean filled = false;
    try {
      filled = calls.nextRecordBatch(scanner, array.memoryAddress());
      return filled ? NativeBatch.take(array, form, allocator) : null;
    } finally {
      if (!filled) {
        array.close();
      }
    }
  }
}
