package io.arrowbic.internal.files;

import io.arrowbic.error.ArrowbicException;
import io.arrowbic.io.WriteMode;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Files that are written in a hidden directory, and join their target directory all at once. */
final class StagedDirectory implements Closeable {
  private static final Pattern PART = Pattern.compile("part-([0-9]{1,15})(?![0-9])");

  private final Path target;
  private final Format format;
  private final WriteMode mode;
  private final String id = Disk.newId();
  private final Path staging;
  private final List<Path> files = new ArrayList<>();
  private final Set<Path> directories = new HashSet<>();
  private final boolean addsToData;
  private long nextPart;

  StagedDirectory(Path path, Format format, WriteMode mode) throws IOException {
    // A zip file system renames a directory without its files, and reports no failure.
    if (!Disk.isLocal(path)) {
      throw new ArrowbicException(
          "a directory can be written only on the default file system.\n"
              + "Write it there and copy it, or write a single file.");
    }
    this.format = format;
    this.mode = mode;
    Path linked = Disk.followLinks(path);
    boolean exists = Files.exists(linked);
    if (exists && !Files.isDirectory(linked)) {
      throw new ArrowbicException(
          "it is a file, and partitions and appended parts need a directory.\n"
              + "Give the path of a directory.");
    }
    target =
        exists
            ? linked.toRealPath()
            : Disk.parent(linked).toRealPath().resolve(linked.getFileName());
    List<Path> old = oldData();
    addsToData = mode == WriteMode.APPEND && !old.isEmpty();
    if (addsToData) {
      nextPart = old.stream().mapToLong(StagedDirectory::partNumber).max().orElseThrow() + 1;
    }
    // An existing target may be a mount point, and a rename cannot leave its file system.
    staging = (exists ? target : Disk.parent(target)).resolve(Disk.PREFIX + id + ".tmp");
    Files.createDirectory(staging);
  }

  /** Whether the target has data that this write keeps. */
  boolean addsToData() {
    return addsToData;
  }

  /** The path for one more file, below directories of these names. It sorts after earlier parts. */
  Path newFile(List<String> partition) throws IOException {
    Path directory = staging;
    for (String name : partition) {
      directory = HiveNames.child(directory, name);
      // This fails where the file system takes two values that differ in case for one.
      if (directories.add(directory)) {
        Files.createDirectory(directory);
      }
    }
    String number = String.valueOf(nextPart++);
    String padding = "0".repeat(Math.max(0, 5 - number.length()));
    Path file =
        directory.resolve("part-" + padding + number + "-" + id + format.extensions().get(0));
    files.add(file);
    return file;
  }

  void commit() throws IOException {
    if (!Files.exists(target)) {
      directories.forEach(Disk::force);
      Disk.force(staging);
      try {
        Files.move(staging, target, StandardCopyOption.ATOMIC_MOVE);
        Disk.force(Disk.parent(target));
        return;
      } catch (IOException e) {
        // Another writer may have made the directory just now.
        if (!Files.isDirectory(target)) {
          throw e;
        }
      }
    }
    List<Path> old = mode == WriteMode.APPEND ? List.of() : oldData();
    List<Path> added = files.stream().map(f -> target.resolve(staging.relativize(f))).toList();
    SkipList skipped = new SkipList(target, id);
    skipped.set(added);
    try {
      for (int i = 0; i < files.size(); i++) {
        Files.createDirectories(Disk.parent(added.get(i)));
        Files.move(files.get(i), added.get(i), StandardCopyOption.ATOMIC_MOVE);
      }
      added.stream().map(Disk::parent).distinct().forEach(Disk::force);
      skipped.set(old);
    } catch (IOException e) {
      delete(added.stream().filter(Files::exists).toList());
      skipped.delete();
      throw e;
    }
    delete(old);
    skipped.delete();
  }

  /** The target's data files, if the mode allows it to have any. */
  private List<Path> oldData() throws IOException {
    List<Path> old = Files.exists(target) ? Listing.of(target).data(format) : List.of();
    if (mode == WriteMode.CREATE && !old.isEmpty()) {
      throw new ArrowbicException(
          "the directory already holds data, such as "
              + target.relativize(old.get(0))
              + ".\nChoose WriteMode.APPEND or WriteMode.OVERWRITE in the WriteOptions.");
    }
    for (Path file : old) {
      if (mode == WriteMode.OVERWRITE && !Disk.parent(file).toRealPath().startsWith(target)) {
        throw new ArrowbicException(
            target.relativize(file)
                + " lies outside the directory, behind a symbolic link.\n"
                + "Remove the link: an overwrite deletes nothing outside its directory.");
      }
    }
    return old;
  }

  /** Deletes files of the target, and the directories that this leaves empty. */
  private void delete(Collection<Path> doomed) throws IOException {
    for (Path file : doomed) {
      Files.deleteIfExists(file);
      try {
        for (Path up = Disk.parent(file);
            !up.equals(target) && !Files.isSymbolicLink(up);
            up = Disk.parent(up)) {
          Files.deleteIfExists(up);
        }
      } catch (DirectoryNotEmptyException inUse) {
        // It holds new files, or files that are not data.
      }
    }
    doomed.stream().map(Disk::parent).distinct().forEach(Disk::force);
  }

  private static long partNumber(Path file) {
    Matcher part = PART.matcher(String.valueOf(file.getFileName()));
    return part.lookingAt() ? Long.parseLong(part.group(1)) : -1;
  }

  /** Discards the files, unless they were committed. */
  @Override
  public void close() throws IOException {
    if (Files.exists(staging)) {
      for (Path entry : Disk.tree(staging)) {
        Files.delete(entry);
      }
    }
  }
}
