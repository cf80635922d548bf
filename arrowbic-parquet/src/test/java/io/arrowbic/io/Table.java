package io.arrowbic.io;

import static org.assertj.core.api.Assertions.assertThat;

import io.arrowbic.error.ArrowbicException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** A partitioned directory, the writes to it, and what they must come to. */
final class Table {
  record Item(String writer, int part) {}

  record Unpartitioned(String writer) {}

  enum Mode {
    CREATE,
    APPEND,
    REPLACE_PARTITIONS,
    OVERWRITE,
    /** Overwrites the first files, and no others. */
    COMPACT,
    /** Overwrites the directory of one partition. */
    ONE_PARTITION
  }

  /** Writers "a" and "b" share one partition, and each has one that the old data has too. */
  record Write(String writer, Mode mode) {
    List<Item> items() {
      List<Integer> parts =
          mode == Mode.ONE_PARTITION
              ? List.of(1)
              : writer.equals("a")
                  ? List.of(1, 2)
                  : writer.equals("b") ? List.of(1, 3) : List.of(0, 1);
      return parts.stream().map(part -> new Item(writer, part)).toList();
    }

    /** Null if the write must be refused in this state. */
    Set<Item> after(Set<Item> before) {
      if ((mode == Mode.CREATE && !before.isEmpty())
          || (mode == Mode.COMPACT && !OLD.items().containsAll(before))) {
        return null;
      }
      Set<Item> state = new HashSet<>(before);
      state.removeIf(
          old ->
              switch (mode) {
                case CREATE, APPEND -> false;
                case OVERWRITE, COMPACT -> true;
                case REPLACE_PARTITIONS, ONE_PARTITION ->
                    items().stream().anyMatch(item -> item.part == old.part);
              });
      state.addAll(items());
      return state;
    }
  }

  static final Write OLD = new Write("old", Mode.CREATE);

  private final ItemFiles files;
  private final Path path;
  private final Set<Item> first;
  private final List<Path> firstFiles;

  Table(ItemFiles files, Path path, boolean hasData) {
    this.files = files;
    this.path = path;
    first = hasData ? Set.copyOf(OLD.items()) : Set.of();
    if (hasData) {
      write(OLD);
    }
    firstFiles = hasData ? dataFiles(path) : List.of();
  }

  void write(Write write) {
    WriteOptions options = WriteOptions.DEFAULTS.withMode(WriteMode.OVERWRITE);
    if (write.mode == Mode.ONE_PARTITION) {
      files
          .with(options)
          .write(
              path.resolve("part=1/"),
              Unpartitioned.class,
              List.of(new Unpartitioned(write.writer)));
      return;
    }
    options =
        write.mode == Mode.COMPACT
            ? options.withReplaceableFiles(firstFiles)
            : options.withMode(WriteMode.valueOf(write.mode.name()));
    files.with(options.withPartitions("part")).write(path, Item.class, write.items());
  }

  Set<Item> read() {
    return read(path);
  }

  Set<Item> read(Path from) {
    try {
      List<Item> items = FilesFixture.items(files.read(from, Item.class));
      assertThat(items).doesNotHaveDuplicates();
      return Set.copyOf(items);
    } catch (ArrowbicException e) {
      if (first.isEmpty() && e.getMessage().contains("no such file")) {
        return Set.of();
      }
      throw e;
    }
  }

  /** The writers whose rows a tool sees that knows nothing of our hidden files. */
  Set<String> seenByOthers() {
    return dataFiles(path).stream()
        .flatMap(file -> FilesFixture.items(files.read(file, Unpartitioned.class)).stream())
        .map(Unpartitioned::writer)
        .collect(Collectors.toSet());
  }

  /** The number of data files, which is that of the rows that other tools count. */
  int fileCount() {
    return dataFiles(path).size();
  }

  private static List<Path> dataFiles(Path directory) {
    return allFiles(directory).stream()
        .filter(file -> file.toString().matches(".*\\.(arrow|parquet)"))
        .toList();
  }

  static List<Path> allFiles(Path directory) {
    List<Path> found = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(directory)) {
      for (Path entry : entries) {
        found.addAll(Files.isDirectory(entry) ? allFiles(entry) : List.of(entry));
      }
    } catch (NoSuchFileException absent) {
      return List.of();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return found;
  }

  /**
   * Whether these writes, one after another, pass through the states in turn and end in the last.
   */
  boolean explains(List<Write> order, List<Set<Item>> seen) {
    List<Set<Item>> states = new ArrayList<>(List.of(first));
    for (Write write : order) {
      Set<Item> next = write.after(states.get(states.size() - 1));
      if (next == null) {
        return false;
      }
      states.add(next);
    }
    Set<Item> last = states.get(states.size() - 1);
    for (Set<Item> state : seen) {
      if (!states.contains(state)) {
        return false;
      }
      states = states.subList(states.indexOf(state), states.size());
    }
    return seen.get(seen.size() - 1).equals(last);
  }
}
