package io.arrowbic.internal.column.field;

import java.util.List;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/**
 * The way from a Field down to one of its descendants. Encodings are looked through; a list's
 * element and a map's entries are steps like any other.
 *
 * @param fields the Field at each level, from the root to the leaf
 * @param steps the index of the child taken at each level but the last
 */
public record ColumnRoute(List<Field> fields, List<Integer> steps) {
  public static ColumnRoute to(Field root) {
    return new ColumnRoute(List.of(root), List.of());
  }

  public ColumnRoute then(int child) {
    Field next = Layouts.decoded(leaf()).getChildren().get(child);
    return new ColumnRoute(
        Stream.concat(fields.stream(), Stream.of(next)).toList(),
        Stream.concat(steps.stream(), Stream.of(child)).toList());
  }

  /** This route, continued into the elements for as long as it ends at a list. */
  public ColumnRoute throughLists() {
    Field field = Layouts.decoded(leaf());
    boolean isList = Shape.of(field).isList() && !(field.getType() instanceof ArrowType.Map);
    return isList ? then(0).throughLists() : this;
  }

  public Field leaf() {
    return fields.get(steps.size());
  }

  /** The stored name of each Field below the root. */
  public List<String> names() {
    return fields.stream().skip(1).map(Field::getName).toList();
  }

  /** Whether a row has any number of values at the leaf, and not one. */
  public boolean crossesList() {
    return fields.subList(0, steps.size()).stream()
        .anyMatch(field -> Shape.of(Layouts.decoded(field)).isList());
  }

  /** Whether the leaf is the struct of a map's key and value. */
  public boolean endsAtEntries() {
    return !steps.isEmpty()
        && Layouts.decoded(fields.get(steps.size() - 1)).getType() instanceof ArrowType.Map;
  }
}
