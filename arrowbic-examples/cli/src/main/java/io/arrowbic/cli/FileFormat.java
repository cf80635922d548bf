package io.arrowbic.cli;

import io.arrowbic.Arrowbic;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.files.Failures;
import io.arrowbic.internal.files.Listing;
import io.arrowbic.internal.io.FileKind;
import io.arrowbic.io.ItemFiles;
import io.arrowbic.ipc.Ipc;
import io.arrowbic.parquet.Parquet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The two formats. */
enum FileFormat {
  IPC,
  PARQUET;

  static final Arrowbic ARROWBIC = Arrowbic.create();

  ItemFiles files() {
    return this == IPC ? Ipc.of(ARROWBIC) : Parquet.of(ARROWBIC);
  }

  /** The format of a file or of a directory's files, going by their first bytes. */
  static FileFormat ofContent(Path path) {
    return Failures.reading(path, () -> detect(path));
  }

  /** The format that the name of a file to write asks for. */
  static FileFormat ofName(Path path) {
    String name = path.toString().toLowerCase(Locale.ROOT);
    return switch (name.substring(name.lastIndexOf('.') + 1)) {
      case "parquet", "parq", "pq" -> PARQUET;
      case "arrow", "arrows", "feather", "ipc" -> IPC;
      default ->
          throw new ArrowbicException(
              "Cannot tell a format from the name "
                  + path
                  + ".\nEnd it in .parquet, .arrow or .arrows, or give --to.");
    };
  }

  private static FileFormat detect(Path path) throws IOException {
    BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
    if (attributes.isOther()) {
      // Looking into a pipe would use its bytes up, and only IPC can be read from one.
      return IPC;
    }
    List<Path> files = attributes.isDirectory() ? Listing.of(path).files() : List.of(path);
    Map<FileFormat, Path> found = new EnumMap<>(FileFormat.class);
    for (Path file : files) {
      FileKind kind = FileKind.of(file);
      if (kind.isIpc() || kind == FileKind.PARQUET) {
        found.putIfAbsent(kind.isIpc() ? IPC : PARQUET, file);
      } else if (!attributes.isDirectory()) {
        throw kind.refusal("Arrow IPC or Parquet");
      }
    }
    if (found.size() == 1) {
      return found.keySet().iterator().next();
    }
    throw new ArrowbicException(
        found.isEmpty()
            ? "it holds no Arrow IPC or Parquet file.\nCheck the path."
            : "it holds files of both formats, "
                + (found.get(IPC) + " and " + found.get(PARQUET))
                + ".\nName one file, or keep each format in a directory of its own.");
  }
}
