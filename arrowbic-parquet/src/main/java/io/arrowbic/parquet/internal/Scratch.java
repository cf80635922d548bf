package io.arrowbic.parquet.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A hidden directory that only its owner can read, for one file on its way to or from Dataset. */
final class Scratch implements AutoCloseable {
  /** Dataset's writer puts a number in place of the braces. */
  static final String NAME_TEMPLATE = "part{i}";

  private final Path directory;

  Scratch(Path parent) throws IOException {
    this.directory = Files.createTempDirectory(parent, ".arrowbic-");
  }

  Path directory() {
    return directory;
  }

  Path file() {
    return directory.resolve(NAME_TEMPLATE.replace("{i}", "0"));
  }

  @Override
  public void close() {
    try {
      Files.deleteIfExists(file());
      Files.deleteIfExists(directory);
    } catch (IOException e) {
      // Windows refuses while a native thread still has the file open.
      directory.toFile().deleteOnExit();
      file().toFile().deleteOnExit();
    }
  }
}
