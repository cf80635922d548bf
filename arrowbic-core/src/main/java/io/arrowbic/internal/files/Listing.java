package io.arrowbic.internal.files;

import static java.nio.file.FileVisitResult.CONTINUE;
import static java.nio.file.FileVisitResult.SKIP_SUBTREE;

import io.arrowbic.internal.io.FileKind;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * What a directory holds, at any depth.
 *
 * @param files all but hidden, marker and temporary files, in natural order
 */
public record Listing(List<Path> files) {
  /** The endings of copies, and of files that some other tool is still writing. */
  private static final List<String> TEMPORARY =
      List.of("~", ".bak", ".crc", ".crdownload", ".inprogress", ".part", ".tmp", "._copying_");

  public static Listing of(Path directory) throws IOException {
    Set<Path> skipped = SkipList.readAbove(directory);
    List<Map.Entry<String, Path>> found = new ArrayList<>();
    Files.walkFileTree(
        directory,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path entry, BasicFileAttributes attributes)
              throws IOException {
            if (!entry.equals(directory) && isHidden(entry, true)) {
              return SKIP_SUBTREE;
            }
            // A write may have had any directory as its target, such as one partition.
            skipped.addAll(SkipList.read(entry));
            return CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (!isHidden(file, false)
                && !attributes.isOther()
                && !endsWithAny(file, TEMPORARY)
                && !skipped.contains(file.toAbsolutePath().normalize())) {
              found.add(Map.entry(NaturalOrder.key(HiveNames.below(directory, file)), file));
            }
            return CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path entry, IOException failure)
              throws IOException {
            // Another writer's staged files come and go.
            if (entry.equals(directory) || !isHidden(entry, true)) {
              throw failure;
            }
            return CONTINUE;
          }
        });
    return new Listing(
        found.stream().sorted(Map.Entry.comparingByKey()).map(Map.Entry::getValue).toList());
  }

  /** A format's files: by name, so that a damaged one counts, or else by content, as Hive's are. */
  List<Path> data(Format format) throws IOException {
    List<Path> data = new ArrayList<>();
    for (Path file : files) {
      if (endsWithAny(file, format.extensions())
          || (Files.isRegularFile(file) && format.reads(FileKind.of(file)))) {
        data.add(file);
      }
    }
    return data;
  }

  private static boolean isHidden(Path entry, boolean directory) {
    String name = String.valueOf(entry.getFileName());
    // Spark does not escape a partition column that is named like a marker.
    return name.startsWith(".") || (name.startsWith("_") && !(directory && name.contains("=")));
  }

  private static boolean endsWithAny(Path file, List<String> endings) {
    return endings.stream().anyMatch(file.toString().toLowerCase(Locale.ROOT)::endsWith);
  }
}
