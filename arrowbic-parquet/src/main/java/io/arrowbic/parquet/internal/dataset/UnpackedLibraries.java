package io.arrowbic.parquet.internal.dataset;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.regex.Pattern;

/**
 * Deletes the copies of native libraries that the loaders of Arrow and Snappy have unpacked. They
 * leave that to the JVM's end, which a killed one never reaches. zstd's loader does it at once.
 */
public final class UnpackedLibraries {
  /** Such a name is random, so no other process is about to load it. */
  private static final Pattern COPY =
      Pattern.compile(
          "(?m)/.*/(jnilib-\\d+\\.tmp|snappy-[^/\n]*-[-0-9a-f]{36}-libsnappyjava\\.so)$");

  private UnpackedLibraries() {}

  /** Deletes those that this process has loaded, and so no longer needs by name. */
  public static void delete() {
    try (InputStream mapped = new FileInputStream("/proc/self/maps")) {
      COPY.matcher(new String(mapped.readAllBytes(), Charset.defaultCharset()))
          .results()
          .map(match -> new File(match.group()))
          .distinct()
          .forEach(File::delete);
    } catch (IOException notLinux) {
      // Without that list our copies cannot be told from other processes', so they wait for the
      // exit.
    }
  }
}
