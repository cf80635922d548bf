package io.arrowbic.parquet.internal;

import io.arrowbic.codec.Chunk;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.arrow.Vectors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.arrow.dataset.file.DatasetFileWriter;
import org.apache.arrow.dataset.file.FileFormat;
import org.apache.arrow.dataset.file.FileSystemDatasetFactory;
import org.apache.arrow.dataset.jni.NativeDataset;
import org.apache.arrow.dataset.jni.NativeMemoryPool;
import org.apache.arrow.dataset.jni.NativeScanner;
import org.apache.arrow.dataset.scanner.ScanOptions;
import org.apache.arrow.memory.AllocationListener;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider.MapDictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;

/** The calls into Arrow Dataset's native library. Each handles one small file, start to end. */
final class Dataset {
  /** The most levels of Fields that Arrow's C interface carries. */
  static final int MAX_DEPTH = 63;

  /** The most names in the path of a leaf that the reader accepts. */
  static final int MAX_PATH = 99;

  private Dataset() {}

  /** Loads the native libraries, or says why they cannot be loaded. */
  // Arrow's loader lets a second thread go on before the library is set up.
  static synchronized void load() {
    ArrowVersions.check();
    try {
      Objects.requireNonNull(NativeMemoryPool.getDefault());
      Objects.requireNonNull(org.apache.arrow.c.jni.JniWrapper.get());
    } catch (LinkageError | IllegalStateException e) {
      throw new ArrowbicException(
          "Parquet needs Arrow Dataset's native library, which cannot be loaded on "
              + System.getProperty("os.name")
              + " "
              + System.getProperty("os.arch")
              + ": "
              + Failures.reason(e.getCause() == null ? e : e.getCause())
              + ".\nIt exists for Linux with glibc (x86-64, ARM64), macOS (ARM64) and Windows"
              + " (x86-64), and is unpacked into java.io.tmpdir, which must be writable and allow"
              + " execution. Ipc works everywhere.",
          e);
    }
  }

  /** Gives each row group of a file to {@code output}, which takes the chunk over. */
  static void read(Path file, BufferAllocator allocator, Consumer<Chunk> output)
      throws IOException {
    // Any pool but the default one crashes the JVM if a scan is closed early.
    try (FileSystemDatasetFactory factory =
            new FileSystemDatasetFactory(
                allocator,
                NativeMemoryPool.getDefault(),
                FileFormat.PARQUET,
                file.toUri().toString());
        NativeDataset dataset = factory.finish();
        NativeScanner scanner = dataset.newScan(new ScanOptions(Integer.MAX_VALUE));
        ArrowReader reader = scanner.scanBatches()) {
      while (reader.loadNextBatch()) {
        output.accept(Vectors.toChunk(reader.getVectorSchemaRoot(), reader, allocator));
      }
    }
  }

  /** Writes a batch to the scratch file, as one uncompressed row group. */
  static void write(Schema schema, Chunk batch, Scratch scratch, BufferAllocator allocator) {
    Outstanding outstanding = new Outstanding();
    try (BufferAllocator lent =
        allocator.newChildAllocator("dataset", outstanding, 0, Long.MAX_VALUE)) {
      try (VectorSchemaRoot root =
          Vectors.toRoot(schema, batch, new MapDictionaryProvider(), lent)) {
        DatasetFileWriter.write(
            lent,
            new OneBatch(root, lent),
            FileFormat.PARQUET,
            scratch.directory().toUri().toString(),
            new String[0],
            1,
            Scratch.NAME_TEMPLATE);
      } finally {
        outstanding.await();
      }
    }
  }

  /** The writer can return before its threads have given our memory back. This waits for it. */
  private static final class Outstanding implements AllocationListener {
    private static final long PATIENCE_MILLIS = 10_000;

    private long bytes;

    @Override
    public synchronized void onAllocation(long size) {
      bytes += size;
    }

    @Override
    public synchronized void onRelease(long size) {
      bytes -= size;
      notifyAll();
    }

    synchronized void await() {
      long deadline = System.nanoTime() + PATIENCE_MILLIS * 1_000_000;
      try {
        while (bytes > 0 && System.nanoTime() - deadline < 0) {
          wait(PATIENCE_MILLIS);
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Lends a root to the writer, whose threads call this. */
  private static final class OneBatch extends ArrowReader {
    private final VectorSchemaRoot root;
    private volatile boolean taken;

    OneBatch(VectorSchemaRoot root, BufferAllocator allocator) {
      super(allocator);
      this.root = root;
    }

    @Override
    public VectorSchemaRoot getVectorSchemaRoot() {
      return root;
    }

    @Override
    public boolean loadNextBatch() {
      boolean first = !taken;
      taken = true;
      return first;
    }

    @Override
    public long bytesRead() {
      return 0;
    }

    @Override
    protected void closeReadSource() {}

    @Override
    protected Schema readSchema() {
      return root.getSchema();
    }
  }
}
