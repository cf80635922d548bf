package io.arrowbic.internal.mapping;

import io.arrowbic.internal.codec.nested.ListCodecs;
import io.arrowbic.internal.column.field.Extensions;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.value.ItemType;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Trees that have passed through a tool that drops extension names, as Spark and DuckDB do. */
final class BareTrees {
  private BareTrees() {}

  static boolean mayBeOne(Field stored, ItemType type) {
    return Fields.extensionName(stored).isEmpty()
        && ListCodecs.isList(stored)
        && TreeType.canBeNode(type);
  }

  /**
   * A stored list with the names that a class's own storage has for the tree and its references.
   * Null if the class is not recursive, or if the list has no references, and so is just a list.
   */
  static @Nullable Field labelled(Field stored, Field declared) {
    Field tree = TreeType.kinds(declared).isEmpty() ? stored : label(stored, declared, false);
    return hasReference(tree) ? tree : null;
  }

  private static boolean hasReference(Field field) {
    return is(field, NodeType.NAME)
        || field.getChildren().stream().anyMatch(BareTrees::hasReference);
  }

  private static Field label(Field stored, Field declared, boolean isEntry) {
    boolean byName = !isEntry && stored.getType() instanceof ArrowType.Struct;
    List<Field> children = new ArrayList<>();
    for (Field child : stored.getChildren()) {
      int at = byName ? Fields.childNames(declared).indexOf(child.getName()) : children.size();
      children.add(
          at < 0 || at >= declared.getChildren().size()
              ? child
              : label(
                  child,
                  declared.getChildren().get(at),
                  stored.getType() instanceof ArrowType.Map));
    }
    Field field = Fields.withChildren(stored, children);
    boolean lost =
        (is(declared, TreeType.NAME) && ListCodecs.isList(stored))
            || (is(declared, NodeType.NAME) && stored.getType() instanceof ArrowType.Int);
    return lost ? Fields.withMetadata(field, declared.getMetadata()) : field;
  }

  private static boolean is(Field field, String extension) {
    return Extensions.layers(field).map(Fields::extensionName).anyMatch(extension::equals);
  }
}
