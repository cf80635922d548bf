package io.arrowbic.internal.files;

import io.arrowbic.internal.bind.Binder;
import io.arrowbic.internal.kernel.ColumnPath;
import io.arrowbic.value.ItemType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Opens the files of a source, and answers the questions that only all of them can. */
final class Catalog {
  private final Source source;
  private final Binder binder;
  private final @Nullable ItemType type;
  private final PartitionColumns partitions;
  private final Map<ColumnPath, Field> holders = new HashMap<>();
  private final Set<String> inFiles = new HashSet<>();

  /** {@code declared} has the columns of the class that is read, if there is one. */
  Catalog(Store store, Source source, @Nullable ItemType type, List<Field> declared) {
    this.source = source;
    this.binder = store.binder();
    this.type = type;
    this.partitions = new PartitionColumns(source, declared, store.reading().limits());
  }

  StoredFile open(Source.Part part) {
    StoredFile file =
        Failures.reading(part.name(), () -> new StoredFile(part, partitions, type, binder));
    part.partition().keySet().stream()
        .filter(key -> !file.isFromDirectory(key))
        .forEach(inFiles::add);
    return file;
  }

  /**
   * Whether a file that was opened holds this partition column itself. The directory may then say
   * something else, such as the month of each date.
   */
  boolean isInFiles(String key) {
    return inFiles.contains(key);
  }

  /** Opens each file in turn, and gives it with its name. */
  void forEach(BiConsumer<StoredFile, String> action) {
    for (Source.Part part : source.parts()) {
      try (StoredFile file = open(part)) {
        action.accept(file, part.name());
      }
    }
  }

  /**
   * The least Field that has a column, from the first file that has it: older files may lack what
   * newer ones have. If none has, the failure lists the nearest names in {@code own}.
   */
  Field holderOf(ColumnPath path, Field own) {
    if (!holders.containsKey(path) && source.parts().size() > 1) {
      for (Source.Part part : source.parts()) {
        try (StoredFile file = open(part)) {
          if (path.existsIn(file.item())) {
            holders.put(path, file.item());
            break;
          }
        }
      }
    }
    Field holder = holders.getOrDefault(path, own);
    return Projections.along(holder, List.of(path));
  }
}
