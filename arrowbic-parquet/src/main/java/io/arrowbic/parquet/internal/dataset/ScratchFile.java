package io.arrowbic.parquet.internal.dataset;

import io.arrowbic.internal.util.ExitGuard;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** A hidden directory that only its owner can read, for one file that Dataset writes. */
public final class ScratchFile implements AutoCloseable {
  /** Dataset's writer puts a number in place of the braces. */
  static final String NAME_TEMPLATE = "part{i}";

  private static final int PROBE_BYTES = 1 << 20;

  private final Path directory;
  private final Path file;

  public ScratchFile(Path parent) throws IOException {
    this.directory =
        ExitGuard.call(() -> ExitGuard.temporary(Files.createTempDirectory(parent, ".arrowbic-")));
    this.file = ExitGuard.temporary(directory.resolve(NAME_TEMPLATE.replace("{i}", "0")));
  }

  Path directory() {
    return directory;
  }

  public Path file() {
    return file;
  }

  /** Appends to the file to learn why a write failed. The file is useless afterwards. */
  void checkWritable() throws IOException {
    ExitGuard.run(
        () ->
            Files.write(
                file, new byte[PROBE_BYTES], StandardOpenOption.CREATE, StandardOpenOption.APPEND));
  }

  @Override
  public void close() {
    discard(file);
    discard(directory);
  }

  /** Deletes a temporary path that Dataset was given. */
  public static void discard(Path path) {
    try {
      ExitGuard.delete(path);
    } catch (IOException inUse) {
      // Windows refuses while a native thread still has the file open. It goes when the JVM ends.
    }
  }
}
