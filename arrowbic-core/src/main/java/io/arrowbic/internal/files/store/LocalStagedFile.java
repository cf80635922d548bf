package io.arrowbic.internal.files.store;

import io.arrowbic.internal.failure.Failures;
import io.arrowbic.internal.util.ExitGuard;
import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A file that is written in a {@link Staging}, and takes its target's name only once it is whole.
 */
final class LocalStagedFile implements StagedFile {
  private final Path name;
  private final Path target;
  private final boolean mayReplace;
  private final Staging staging;
  private final StagedFile file;
  private final @Nullable PosixFileAttributes replaced;

  LocalStagedFile(Path path, boolean mayReplace) throws IOException {
    // A rename would put a file in the place of a device or a pipe.
    if (Files.exists(path) && !Files.isRegularFile(path)) {
      throw Failures.of("it is not a regular file", "Write to a file, or give an OutputStream.");
    }
    this.name = path;
    this.mayReplace = mayReplace;
    target = LocalStore.followLinks(path);
    boolean exists = Files.exists(target);
    if (exists && !mayReplace) {
      throw StagedFile.taken();
    } else if (exists && !Files.isWritable(target)) {
      throw new AccessDeniedException(path.toString());
    }
    PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
    replaced = exists && old != null ? old.readAttributes() : null;
    staging = new Staging(LocalStore.resolved(Store.parent(target)));
    try {
      file = staging.newFile(path);
    } catch (IOException | RuntimeException | Error e) {
      staging.close();
      throw e;
    }
  }

  @Override
  public Path name() {
    return name;
  }

  @Override
  public WritableByteChannel channel() {
    return file.channel();
  }

  @Override
  public Path scratch() {
    return file.scratch();
  }

  @Override
  public void commit() throws IOException {
    Path staged = staging.part(0);
    if (replaced != null) {
      LocalStore.giveTo(staged, replaced, replaced.permissions());
    }
    file.commit();
    ExitGuard.run(
        () -> {
          if (mayReplace) {
            LocalStore.INSTANCE.move(staged, target);
          } else {
            create(staged);
          }
        });
  }

  /** A rename replaces whatever has the name by now, and a link does not. */
  private void create(Path staged) throws IOException {
    Path directory = Store.parent(target);
    LocalStore.makeDirectories(Set.of(directory));
    try {
      try {
        Files.createLink(target, staged);
      } catch (FileSystemException | UnsupportedOperationException takenOrNoLinks) {
        LocalStore.INSTANCE.inTurn(
            directory.toRealPath(), staging.id(), () -> Files.move(staged, target));
      }
    } catch (FileAlreadyExistsException e) {
      throw StagedFile.taken();
    }
    LocalStore.confirm(target);
  }

  /** Discards the file, unless it was committed. */
  @Override
  public void close() throws IOException {
    try (staging) {
      file.close();
    }
  }
}
