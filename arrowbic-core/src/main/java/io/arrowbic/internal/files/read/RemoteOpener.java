package io.arrowbic.internal.files.read;

import io.arrowbic.internal.bytes.FileBytes;
import io.arrowbic.internal.bytes.RemoteBytes;
import io.arrowbic.internal.failure.Failures;
import io.arrowbic.internal.files.format.OpenInput;
import io.arrowbic.internal.files.store.DirectoryListing;
import io.arrowbic.internal.files.store.FileStamp;
import io.arrowbic.internal.files.store.PendingCommits;
import io.arrowbic.internal.files.store.Store;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Opens a file of another file system, any number of times, and fetches its footer once. Such a
 * file may be replaced between two requests, so it is looked at again after each.
 */
final class RemoteOpener implements ReadSource.Opener {
  private final Path file;
  private @Nullable Path part;
  private final boolean listed;
  private final Function<FileBytes, OpenInput> format;
  private final RemoteBytes.Tail tail = new RemoteBytes.Tail();
  private @Nullable FileStamp stamp;

  /** {@code part} is where the file lies if it may not have its name yet. */
  RemoteOpener(
      Path file,
      @Nullable Path part,
      @Nullable FileStamp listed,
      Function<FileBytes, OpenInput> format) {
    this.file = file;
    this.part = part;
    this.listed = listed != null;
    this.stamp = part != null || FileStamp.UNKNOWN.equals(listed) ? null : listed;
    this.format = format;
  }

  @Override
  public OpenInput open() throws IOException {
    stamp = stamp != null ? stamp : now();
    if (stamp == null && !listed) {
      // A write in the mode CREATE may be decided, and yet have stopped before its move.
      Path directory = Store.of(file).real(Store.parent(file.toAbsolutePath()));
      part =
          new PendingCommits(directory, List.of()).waitingAt(directory.resolve(Store.name(file)));
      stamp = now();
    }
    FileStamp known = stamp;
    if (known == null && listed) {
      throw DirectoryListing.changed();
    } else if (known == null) {
      throw new NoSuchFileException(file.toString());
    }
    RemoteBytes bytes =
        new RemoteBytes(part == null ? List.of(file) : List.of(part, file), known.size(), tail);
    long[] checked = {0};
    return WatchedInput.open(
        () -> format.apply(bytes),
        () -> {
          long requests = bytes.requests();
          if (requests != checked[0] && !known.equals(now())) {
            throw listed
                ? DirectoryListing.changed()
                : Failures.of("the file changed while it was being read", "Read it again.");
          }
          checked[0] = requests;
        });
  }

  private @Nullable FileStamp now() throws IOException {
    if (part == null) {
      return FileStamp.ofEntry(file);
    }
    // The move changes all of a stamp but the size.
    FileStamp found = FileStamp.ofEntry(part);
    found = found == null ? FileStamp.ofEntry(file) : found;
    return found == null ? null : new FileStamp(null, found.size(), FileStamp.UNKNOWN.modified());
  }
}
