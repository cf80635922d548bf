package io.arrowbic.cli;

import io.arrowbic.cli.Inputs.Input;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.io.FileInfo;
import io.arrowbic.io.WriteMode;
import io.arrowbic.io.WriteOptions;
import java.io.IOException;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.Field;

/**
 * Refuses arguments with which a conversion would lose rows or store them twice. The library checks
 * a directory that is written over itself, once it is told which files were read.
 */
final class InputGuard {
  private final Path target;
  private final WriteMode mode;

  /** Each data file of the inputs, with the argument that leads to it. */
  private final Map<Path, Path> read = new HashMap<>();

  /** The inputs, and their files, that are the output or count as its data. */
  private final List<Path> held = new ArrayList<>();

  /** Whether the output is a directory that holds an input. */
  private final boolean compacts;

  /** Refuses what is wrong with the paths themselves. */
  InputGuard(List<Input> inputs, Path output, WriteMode mode) {
    this.target = real(output);
    this.mode = mode;
    // Only then can a link in an input lead to it.
    boolean exists = Formats.isLocal(output) && Files.exists(output);
    for (Input input : inputs) {
      Path source = real(input.path());
      if (!source.equals(target) && lies(target, source)) {
        throw refusal(
            "lies inside an input, which would then hold rows twice",
            "Write beside the input, or to the input itself with --mode overwrite");
      } else if (isInZip(source, target)) {
        throw refusal("is the zip file that holds an input", "Write elsewhere");
      }
      // To list a directory opens each of its files, which a plain conversion is spared.
      boolean lists = inputs.size() > 1 || exists || lies(source, target);
      List<Path> files = lists ? files(input) : List.of();
      int before = held.size();
      files.stream().filter(this::isHeld).forEach(held::add);
      if (isHeld(source)) {
        held.add(source);
      }
      boolean inPlace = held.size() > before;
      for (Path file : Set.copyOf(files)) {
        Path earlier = read.put(file, input.path());
        // The very same argument asks for its rows twice, which harms no data elsewhere.
        if (earlier != null && (inPlace || !earlier.equals(input.path()))) {
          throw new ArrowbicException(
              "Two inputs lead to "
                  + file.getFileName()
                  + ", whose rows would be stored twice.\nGive each file or directory once.");
        }
      }
    }
    compacts = !held.isEmpty() && !read.containsKey(target);
    if (inputs.size() > 1 && held.isEmpty() && mode == WriteMode.CREATE && hasData(output)) {
      // With "convert *.parquet", the last file is taken for the output.
      throw refusal(
          target.getFileName() + " exists, and may be meant as an input",
          "Name the output last, or give --mode overwrite to replace it");
    }
  }

  /**
   * The partition columns of a directory that is written over itself, if all its files have the
   * same. The write refuses to lose one that the items lack.
   */
  List<String> keptPartitions(Field items) {
    Set<List<String>> layouts =
        held.stream().filter(read::containsKey).map(this::levels).collect(Collectors.toSet());
    return compacts && mode == WriteMode.OVERWRITE && layouts.size() == 1
        ? layouts.iterator().next().stream().filter(name -> hasColumn(items, name)).toList()
        : List.of();
  }

  /** The columns that the directories below the output name, down to a file. */
  private List<String> levels(Path file) {
    return IntStream.range(target.getNameCount(), file.getNameCount() - 1)
        .mapToObj(i -> file.getName(i).toString().split("=", 2))
        .filter(level -> level.length == 2 && !level[0].isEmpty())
        .map(level -> unescaped(level[0]))
        .toList();
  }

  /** A condition on partition columns alone leaves out only what REPLACE_PARTITIONS keeps. */
  void checkRows(List<String> filtered, boolean dropsColumns, List<String> partitions) {
    boolean keepsRows = filtered.isEmpty() || (isByPartition() && partitions.containsAll(filtered));
    if (!held.isEmpty() && (dropsColumns || !keepsRows)) {
      throw refusal(
          "would replace an input, and lose what --columns or --where leaves out",
          "Write elsewhere, and then move the result");
    }
  }

  /** Tells the library which files a compaction has read. */
  WriteOptions protect(WriteOptions options) {
    return compacts ? options.withReplaceableFiles(read.keySet()) : options;
  }

  private boolean isByPartition() {
    return compacts && mode == WriteMode.REPLACE_PARTITIONS;
  }

  /** A hidden directory, such as {@code _incoming}, is no part of the data around it. */
  private boolean isHeld(Path path) {
    if (!lies(path, target)) {
      return false;
    }
    for (int i = target.getNameCount(); i < path.getNameCount(); i++) {
      if (path.getName(i).toString().matches("(?s)\\..*|_[^=]*")) {
        return false;
      }
    }
    return true;
  }

  private static boolean lies(Path path, Path within) {
    return path.getFileSystem().equals(within.getFileSystem()) && path.startsWith(within);
  }

  private static boolean isInZip(Path path, Path zip) {
    if (!path.getFileSystem().provider().getScheme().equals("jar")) {
      return false;
    }
    String archive = path.toUri().getRawSchemeSpecificPart().split("!/", 2)[0];
    return real(Path.of(URI.create(archive))).equals(zip);
  }

  private static boolean hasData(Path file) {
    try {
      return Files.isRegularFile(file) && Files.size(file) > 0;
    } catch (IOException gone) {
      // If the output cannot be reached, the write says why.
      return false;
    }
  }

  private static String unescaped(String name) {
    return URLDecoder.decode(
        name.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), StandardCharsets.UTF_8);
  }

  private static boolean hasColumn(Field items, String name) {
    return items.getChildren().stream().anyMatch(column -> column.getName().equalsIgnoreCase(name));
  }

  private static List<Path> files(Input input) {
    Path path = input.path();
    return Formats.isLocal(path) && !Files.isDirectory(path)
        ? List.of(real(path))
        : Formats.files(input.format()).info(path).files().stream()
            .map(FileInfo.DataFile::path)
            .map(InputGuard::real)
            .toList();
  }

  /** One spelling of a path, which need not exist. */
  private static Path real(Path path) {
    Path whole = path.toAbsolutePath();
    Path parent = whole.getParent();
    if (!Formats.isLocal(path) || parent == null) {
      // An object store ends a directory with a separator, which the argument may lack.
      return whole
          .getFileSystem()
          .getPath(whole.normalize().toString().replaceFirst("(?<=.)/$", ""));
    }
    try {
      // The link to a pipe, such as /dev/stdout, leads to no path.
      return Files.exists(whole) && !Formats.isPipe(whole)
          ? whole.toRealPath()
          : real(parent).resolve(whole.getFileName()).normalize();
    } catch (IOException e) {
      throw new ArrowbicException("Cannot find where " + path + " leads: " + e + ".", e);
    }
  }

  private static ArrowbicException refusal(String problem, String remedy) {
    return new ArrowbicException("The output " + problem + ".\n" + remedy + ".");
  }
}
