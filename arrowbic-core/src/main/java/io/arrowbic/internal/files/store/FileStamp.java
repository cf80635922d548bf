package io.arrowbic.internal.files.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What tells one state of a file from another. The key is null where the platform has none. */
public record FileStamp(@Nullable Object key, long size, FileTime modified) {
  /** That of a file which a listing has only named. */
  public static final FileStamp UNKNOWN = new FileStamp(null, -1, FileTime.fromMillis(0));

  static FileStamp of(BasicFileAttributes attributes) {
    return new FileStamp(attributes.fileKey(), attributes.size(), attributes.lastModifiedTime());
  }

  /** Null unless the path leads to a regular file. */
  public static @Nullable FileStamp of(Path file) {
    try {
      BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
      return attributes.isRegularFile() ? of(attributes) : null;
    } catch (IOException | java.nio.file.ClosedFileSystemException gone) {
      return null;
    }
  }

  /** Null if there is no such entry. It fails if the store does. */
  public static @Nullable FileStamp ofEntry(Path file) throws IOException {
    BasicFileAttributes attributes = Entries.attributes(file);
    return attributes == null ? null : of(attributes);
  }

  /** Whether it is this very file with other content, and not a new file under its name. */
  public boolean isRewritten(@Nullable FileStamp now) {
    return now != null && Objects.equals(key, now.key) && !equals(now);
  }
}
