package io.arrowbic.internal.files.read;

import io.arrowbic.internal.binding.Binder;
import io.arrowbic.internal.compute.ops.FieldMerge;
import io.arrowbic.internal.compute.ops.FieldMerge.Conflict;
import io.arrowbic.internal.failure.Failures;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Finds the one Field that holds the items of several files, matching columns by name. */
public final class SchemaMerge {
  /** Each distinct Field so far, with the first file that had it. */
  private final Map<Field, String> seen = new LinkedHashMap<>();

  private final String source;
  private @Nullable Field merged;

  private final FieldMerge fields;

  SchemaMerge(String source, Binder binder) {
    this.fields = new FieldMerge(binder);
    this.source = source;
  }

  void add(Field item, String file) {
    if (seen.containsKey(item)) {
      return;
    }
    try {
      merged = merged == null ? item : fields.merge(merged, item);
    } catch (Conflict withAll) {
      seen.forEach(
          (earlier, earlierFile) -> {
            try {
              fields.merge(earlier, item);
            } catch (Conflict withOne) {
              throw failure(withOne, earlierFile, file);
            }
          });
      throw failure(withAll, String.join(" with ", seen.values()), file);
    }
    seen.put(item, file);
  }

  Field result() {
    return Objects.requireNonNull(merged);
  }

  /** A conflict between two places, as a clause. */
  public static String describe(Conflict conflict, String first, String second) {
    return (conflict.path.isEmpty() ? "the item" : "column " + conflict.path.substring(1))
        + (" is " + conflict.first + " in " + first)
        + (", but " + conflict.second + " in " + second);
  }

  private RuntimeException failure(Conflict conflict, String first, String second) {
    return Failures.named(
        "read",
        source,
        Failures.of(
            describe(conflict, first, second),
            "Read the files apart, or into a class that fits both or leaves that column out."));
  }
}
