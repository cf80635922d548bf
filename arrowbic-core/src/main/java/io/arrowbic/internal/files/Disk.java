package io.arrowbic.internal.files;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;

/** What staging a file and staging a directory share. */
final class Disk {
  /** Starts the name of all that is ours and unfinished. Every reader passes over such names. */
  static final String PREFIX = ".arrowbic-";

  private static final int MAX_LINKS = 40;

  private Disk() {}

  static String newId() {
    return HexFormat.of().toHexDigits(UUID.randomUUID().getLeastSignificantBits());
  }

  /** Where a write to this path lands: a symbolic link stays, even one that leads nowhere yet. */
  static Path followLinks(Path path) throws IOException {
    Path target = path.toAbsolutePath();
    for (int links = 0; Files.isSymbolicLink(target); links++) {
      if (links == MAX_LINKS) {
        throw new FileSystemLoopException(path.toString());
      }
      target = target.resolveSibling(Files.readSymbolicLink(target));
    }
    return target;
  }

  /** False inside a zip file, for one. */
  static boolean isLocal(Path path) {
    return path.getFileSystem().equals(FileSystems.getDefault());
  }

  static Path parent(Path path) {
    return Objects.requireNonNull(path.getParent());
  }

  /** Makes the renames in a directory last, where the platform can. */
  static void force(Path directory) {
    try (FileChannel channel = FileChannel.open(directory)) {
      channel.force(true);
    } catch (IOException unsupported) {
      // Windows and some network file systems open no directory. The files themselves are forced.
    }
  }

  /** A directory and all below it, the deepest first. Links are not followed. */
  static List<Path> tree(Path directory) throws IOException {
    try (Stream<Path> entries = Files.walk(directory)) {
      return entries.sorted(Comparator.reverseOrder()).toList();
    }
  }
}
