package io.arrowbic.internal.files;

import io.arrowbic.internal.data.Fields;
import io.arrowbic.internal.kernel.ColumnPath;
import io.arrowbic.internal.kernel.Layouts;
import io.arrowbic.internal.kernel.Shape;
import io.arrowbic.internal.merge.FieldMerge;
import io.arrowbic.internal.ops.Selection;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Field;

/** Cuts a Field down to some of its struct members, at any depth. */
final class Projections {
  private Projections() {}

  /** The Field with only the columns at these paths, as an array's {@code select} gives it. */
  static Field along(Field root, List<ColumnPath> paths) {
    return paths.isEmpty() && Shape.of(root) != Shape.STRUCT
        ? root
        : Selection.of(root, paths).field();
  }

  /** The stored Field with only the members that one of the others has too, going by name. */
  static Field shared(Field stored, List<Field> others) {
    if (others.contains(stored)) {
      return stored;
    }
    Field decoded = Layouts.decoded(stored);
    if (Shape.of(decoded) != Shape.STRUCT && !Shape.of(decoded).isList()) {
      return stored;
    }
    List<List<Field>> wanted = new ArrayList<>();
    decoded.getChildren().forEach(child -> wanted.add(new ArrayList<>()));
    for (Field encoded : others) {
      Field other = Layouts.decoded(encoded);
      int[] matches = FieldMerge.matches(decoded, other);
      for (int i = 0; i < matches.length; i++) {
        if (matches[i] >= 0) {
          Field own = decoded.getChildren().get(matches[i]);
          wanted.get(matches[i]).add(FieldMerge.namedAs(other, other.getChildren().get(i), own));
        }
      }
    }
    List<Field> children = new ArrayList<>();
    for (int i = 0; i < wanted.size(); i++) {
      if (!wanted.get(i).isEmpty()) {
        children.add(shared(decoded.getChildren().get(i), wanted.get(i)));
      }
    }
    // An extension describes all of its storage, so a part of that is plain.
    return children.equals(decoded.getChildren())
        ? stored
        : Fields.withoutExtension(Fields.withChildren(decoded, children));
  }
}
