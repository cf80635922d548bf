package io.arrowbic.internal.files;

import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.data.Extensions;
import io.arrowbic.internal.data.Fields;
import io.arrowbic.internal.merge.FieldMerge;
import io.arrowbic.internal.merge.FieldMerge.Conflict;
import io.arrowbic.internal.text.Printable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Finds the one Field that holds the items of several files, matching columns by name. */
final class SchemaMerge {
  /** Each distinct Field so far, with the first file that had it. */
  private final Map<Field, String> seen = new LinkedHashMap<>();

  /** The first named record that had each set of columns. */
  private final Map<Set<Field>, Field> records = new HashMap<>();

  private final String source;
  private @Nullable Field merged;

  SchemaMerge(String source) {
    this.source = source;
  }

  void add(Field item, String file) {
    if (seen.containsKey(item)) {
      return;
    }
    checkClass(item, file);
    try {
      merged = merged == null ? item : FieldMerge.merge(merged, item);
    } catch (Conflict withAll) {
      seen.forEach(
          (earlier, earlierFile) -> {
            try {
              FieldMerge.merge(earlier, item);
            } catch (Conflict withOne) {
              throw failure(withOne, earlierFile, file);
            }
          });
      throw failure(withAll, String.join(" with ", seen.values()), file);
    }
    seen.put(item, file);
  }

  /** Records that differ in their class alone are no versions of one, and would look alike. */
  private void checkClass(Field item, String file) {
    if (!Fields.extensionName(item).equals(Extensions.DATACLASS) || className(item).isEmpty()) {
      return;
    }
    Field earlier = records.putIfAbsent(Set.copyOf(item.getChildren()), item);
    if (earlier != null && !className(earlier).equals(className(item))) {
      throw Failures.named(
          "read",
          source,
          new ArrowbicException(
              ("the items are " + Printable.value(className(earlier)) + " in " + seen.get(earlier))
                  + (", but " + Printable.value(className(item)) + " in " + file)
                  + ", and no column tells them apart.\n"
                  + "Read the files apart, or give a class, such as a sealed parent of both."));
    }
  }

  private static String className(Field item) {
    return Extensions.className(Extensions.metadata(item));
  }

  Field result() {
    return Objects.requireNonNull(merged);
  }

  private RuntimeException failure(Conflict conflict, String first, String second) {
    return Failures.named(
        "read",
        source,
        new ArrowbicException(
            (conflict.path.isEmpty() ? "the item" : "column " + conflict.path.substring(1))
                + (" is " + conflict.first + " in " + first)
                + (", but " + conflict.second + " in " + second)
                + ".\nRead the files apart, or into a class that fits both or leaves that column out."));
  }
}
