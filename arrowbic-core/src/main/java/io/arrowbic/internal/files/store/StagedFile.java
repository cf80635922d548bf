package io.arrowbic.internal.files.store;

import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.bytes.Spool;
import io.arrowbic.internal.failure.Failures;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;
import java.util.List;

/**
 * A file that takes its target's name only once it is whole. Closing it before that discards it.
 */
public interface StagedFile extends Closeable {
  static StagedFile of(Path target, boolean mayReplace) throws IOException {
    return Store.isLocal(target)
        ? new LocalStagedFile(target, mayReplace)
        : new Spooled(target, mayReplace);
  }

  static ArrowbicException taken() {
    return Failures.of(
        "the file exists, and the mode is CREATE",
        "Write to another path, or choose WriteMode.OVERWRITE to replace the file.");
  }

  /** A path with the ending that the file will have. */
  Path name();

  WritableByteChannel channel();

  /** A directory of the default file system for the writer's temporary files. */
  Path scratch();

  void commit() throws IOException;

  /** For another file system. Its streams have no abort, so nothing is sent before the commit. */
  final class Spooled implements StagedFile {
    private final Path name;
    private final Path target;
    private final boolean mayReplace;
    private final Spool spool = new Spool(scratch(), 1 << 20);

    private Spooled(Path path, boolean mayReplace) throws IOException {
      this.name = path;
      this.target = OtherStore.of(path).realFile(path);
      this.mayReplace = mayReplace;
      if (!mayReplace && Entries.exists(target)) {
        throw taken();
      }
    }

    @Override
    public Path name() {
      return name;
    }

    @Override
    public WritableByteChannel channel() {
      return spool;
    }

    @Override
    public Path scratch() {
      return Spool.temporaryDirectory();
    }

    @Override
    public void commit() throws IOException {
      if (mayReplace) {
        Upload.replace(target, spool.size(), this::copyTo);
        return;
      }
      // The store's moves replace whatever they find, so those who create a file take turns.
      Path directory = Store.of(target).real(Store.parent(target));
      try (Upload upload = Upload.forCommit(directory, Marker.newId())) {
        upload.add(spool.size(), this::copyTo);
        DirectoryCommit.run(
            upload,
            turn -> {
              if (Entries.exists(target)) {
                throw taken();
              }
              return new CommitPlan(
                  List.of(directory.resolve(Store.name(target))), List.of(), List.of());
            });
      }
    }

    private void copyTo(OutputStream out) throws IOException {
      spool.copyAll(
          piece -> {
            try {
              out.write(piece.array(), piece.arrayOffset() + piece.position(), piece.remaining());
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          });
    }

    @Override
    public void close() {
      spool.close();
    }
  }
}
