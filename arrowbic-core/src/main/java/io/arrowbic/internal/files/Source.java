package io.arrowbic.internal.files;

import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.files.HiveNames.Level;
import java.io.IOException;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a read takes its items from: one file or stream, or the data files of a directory. */
public final class Source {
  private final String name;
  private final List<Part> parts;

  /** Opens one file or stream. */
  public interface Opener {
    Input open() throws IOException;
  }

  /** One file, with the text of each partition column that its directories name. */
  record Part(String name, Map<String, @Nullable String> partition, Opener opener) {}

  private Source(String name, List<Part> parts) {
    this.name = name;
    this.parts = parts;
  }

  /** A single file or stream. */
  public static Source of(String name, Opener opener) {
    return new Source(name, List.of(new Part(name, Map.of(), opener)));
  }

  static Source of(Path path, Store store) {
    if (!Files.isDirectory(path)) {
      return of(path.toString(), opener(path, store));
    }
    return new Source(
        path.toString(),
        Failures.reading(path, () -> list(path, store.format())).stream()
            .map(file -> new Part(file.toString(), partition(path, file), opener(file, store)))
            .toList());
  }

  private static List<Path> list(Path directory, Format format) throws IOException {
    Listing listing = Listing.of(directory);
    List<Path> data = listing.data(format);
    // To read no items from a directory of some other format would hide the mistake.
    if (data.isEmpty() && !listing.files().isEmpty()) {
      throw new ArrowbicException(
          ("it holds no " + format.name() + " file, only others such as ")
              + directory.relativize(listing.files().get(0))
              + ".\nCheck the path and the format.");
    }
    return data;
  }

  private static Opener opener(Path file, Store store) {
    return () -> {
      file.getFileSystem().provider().checkAccess(file, AccessMode.READ);
      return store.format().open(file, store.reading().limits(), store.memory());
    };
  }

  private static Map<String, @Nullable String> partition(Path directory, Path file) {
    List<String> names = HiveNames.below(directory, file);
    Map<String, @Nullable String> values = new LinkedHashMap<>();
    for (String name : names.subList(0, names.size() - 1)) {
      Level level = HiveNames.parse(name);
      if (level != null) {
        values.put(level.key(), level.value());
      }
    }
    return values;
  }

  String name() {
    return name;
  }

  List<Part> parts() {
    return parts;
  }
}
