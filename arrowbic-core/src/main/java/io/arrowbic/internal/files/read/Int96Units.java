package io.arrowbic.internal.files.read;

import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.column.layout.Members;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/**
 * The units that several files share for their INT96 columns. Each file picks its own by its
 * values, and the finer cannot hold another file's 9999-12-31. {@link TypeAgreement} would have to
 * read those values once more to find that out.
 */
public final class Int96Units {
  /** What {@link Fields#INT96} says of a column that has a date beyond the nanosecond range. */
  public static final String FAR = "far";

  private final Set<List<String>> far = new HashSet<>();
  private final Set<List<String>> instants = new HashSet<>();

  Int96Units(Collection<Field> items) {
    items.forEach(item -> map(item, List.of(), this::note));
  }

  private static boolean occurIn(Field field) {
    return field.getMetadata().containsKey(Fields.INT96)
        || field.getChildren().stream().anyMatch(Int96Units::occurIn);
  }

  /**
   * One file's items: in microseconds where some file needs them, and instants where one has those.
   */
  Field shared(Field item) {
    return map(
        item,
        List.of(),
        (leaf, path) ->
            Fields.withType(
                leaf,
                new ArrowType.Timestamp(
                    far.contains(path)
                        ? TimeUnit.MICROSECOND
                        : ((ArrowType.Timestamp) leaf.getType()).getUnit(),
                    instants.contains(path) ? "UTC" : null)));
  }

  private Field note(Field leaf, List<String> path) {
    if (((ArrowType.Timestamp) leaf.getType()).getTimezone() != null) {
      instants.add(path);
    }
    if (FAR.equals(leaf.getMetadata().get(Fields.INT96))) {
      far.add(path);
    }
    return leaf;
  }

  private static Field map(
      Field field, List<String> path, BiFunction<Field, List<String>, Field> change) {
    if (!occurIn(field)) {
      return field;
    } else if (field.getType() instanceof ArrowType.Timestamp) {
      return change.apply(field, path);
    }
    List<Field> children = new ArrayList<>();
    for (Field child : field.getChildren()) {
      // Writers differ in what they call a list's element.
      String step = field.getType() instanceof ArrowType.Struct ? child.getName() : "";
      children.add(map(child, Members.then(path, step), change));
    }
    return Fields.withChildren(field, children);
  }
}
