package io.arrowbic.internal.files;

import java.io.IOException;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/**
 * A hidden file that lists the files of its directory that readers must pass over.
 *
 * <p>Many files cannot be renamed at once. So a writer lists its new files before it moves them in,
 * then replaces the list with that of the files it supersedes, and that one rename commits the
 * write. Whenever the process is killed, a reader finds all of the old data or all of the new.
 */
final class SkipList {
  private static final String ENDING = ".skip";

  private final Path directory;
  private final Path file;

  SkipList(Path directory, String id) {
    this.directory = directory;
    this.file = directory.resolve(Disk.PREFIX + id + ENDING);
  }

  /** The absolute paths in all lists of a directory. */
  static Set<Path> read(Path directory) throws IOException {
    Set<Path> skipped = new HashSet<>();
    try (DirectoryStream<Path> lists =
        Files.newDirectoryStream(directory, Disk.PREFIX + "*" + ENDING)) {
      for (Path list : lists) {
        try {
          for (String line : Files.readAllLines(list)) {
            skipped.add(Path.of(URI.create(directory.toUri() + line)).normalize());
          }
        } catch (NoSuchFileException finished) {
          // Its writer has just finished.
        } catch (IllegalArgumentException e) {
          throw new IOException(list + " is damaged", e);
        }
      }
    }
    return skipped;
  }

  /** The same for the directories that this one is a partition of, at any depth. */
  static Set<Path> readAbove(Path directory) throws IOException {
    Set<Path> skipped = new HashSet<>();
    Path level = directory.toAbsolutePath().normalize();
    while (HiveNames.parse(String.valueOf(level.getFileName())) != null) {
      level = Disk.parent(level);
      if (Files.isReadable(level)) {
        skipped.addAll(read(level));
      }
    }
    return skipped;
  }

  void set(Collection<Path> files) throws IOException {
    int start = directory.toUri().toString().length();
    StringBuilder lines = new StringBuilder();
    files.forEach(path -> lines.append(path.toUri().toString().substring(start)).append('\n'));
    try (StagedFile staged = new StagedFile(file)) {
      Channels.newOutputStream(staged.channel())
          .write(lines.toString().getBytes(StandardCharsets.UTF_8));
      staged.commit();
    }
  }

  void delete() throws IOException {
    Files.deleteIfExists(file);
  }
}
