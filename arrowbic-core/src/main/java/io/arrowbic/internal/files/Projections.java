package io.arrowbic.internal.files;

import io.arrowbic.internal.data.Fields;
import io.arrowbic.internal.kernel.Layouts;
import io.arrowbic.internal.kernel.Route;
import io.arrowbic.internal.kernel.Shape;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** Cuts a Field down to some of its struct members, at any depth. */
final class Projections {
  private Projections() {}

  /** The Field with only what lies on these routes, or below their ends. */
  static Field along(Field root, List<Route> routes) {
    return routes.isEmpty() && Shape.of(root) != Shape.STRUCT
        ? root
        : along(root, routes, 0, false);
  }

  private static Field along(Field field, List<Route> routes, int depth, boolean entries) {
    if (routes.stream().anyMatch(route -> route.steps().size() == depth)) {
      return field;
    }
    Field decoded = Layouts.decoded(field);
    List<Field> children = new ArrayList<>();
    for (int i = 0; i < decoded.getChildren().size(); i++) {
      int index = i;
      Field child = decoded.getChildren().get(i);
      List<Route> through = routes.stream().filter(r -> r.steps().get(depth) == index).toList();
      if (!through.isEmpty()) {
        children.add(along(child, through, depth + 1, isMap(decoded)));
      } else if (entries) {
        // With its keys or its values gone, it would be no map.
        children.add(child);
      }
    }
    return narrowed(field, decoded, children);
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
      int[] matches = Reshape.matches(decoded, other);
      for (int i = 0; i < matches.length; i++) {
        if (matches[i] >= 0) {
          Field own = decoded.getChildren().get(matches[i]);
          wanted.get(matches[i]).add(Reshape.namedAs(other, other.getChildren().get(i), own));
        }
      }
    }
    List<Field> children = new ArrayList<>();
    for (int i = 0; i < wanted.size(); i++) {
      if (!wanted.get(i).isEmpty()) {
        children.add(shared(decoded.getChildren().get(i), wanted.get(i)));
      }
    }
    return narrowed(stored, decoded, children);
  }

  /** An extension describes all of its storage, so a part of that is plain. */
  private static Field narrowed(Field field, Field decoded, List<Field> children) {
    return children.equals(decoded.getChildren())
        ? field
        : Fields.withoutExtension(Fields.withChildren(decoded, children));
  }

  private static boolean isMap(Field field) {
    return field.getType() instanceof ArrowType.Map;
  }
}
