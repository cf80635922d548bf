package io.arrowbic.internal.mapping;

import com.fasterxml.jackson.databind.JsonNode;
import io.arrowbic.internal.column.field.Extensions;
import io.arrowbic.internal.column.layout.RecordFields;
import io.arrowbic.internal.reflect.Blueprint;
import io.arrowbic.value.ItemType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Makes the classes of one stored tree, which mention each other. */
final class RegeneratedTree {
  private final Field tree;
  private final RegeneratedClasses classes;
  private final List<Field> kinds;
  private final Map<Integer, ItemType> types = new HashMap<>();
  private final Map<ItemType, ItemType> settled = new HashMap<>();

  /** Chooses the type of one kind of node, with the name that is kept for its class. */
  interface Chooser {
    ItemType choose(Field kind, RegeneratedClasses.Slot slot, RegeneratedTree tree);
  }

  private final Chooser chooser;

  RegeneratedTree(Field tree, RegeneratedClasses classes, Chooser chooser) {
    this.tree = tree;
    this.classes = classes;
    this.kinds = TreeType.kinds(tree);
    this.chooser = chooser;
  }

  ItemType root() {
    ItemType root = kind(0);
    classes.settle(settled, root.raw(), Regenerator.anonymous(tree));
    return RegeneratedClasses.settled(root, settled);
  }

  /** The type that a reference stands for, or null if it names no kind. */
  @Nullable ItemType referred(JsonNode reference) {
    int index = TreeType.kindOf(tree, reference);
    return index < 0 ? null : kind(index);
  }

  private ItemType kind(int index) {
    ItemType known = types.get(index);
    if (known != null) {
      return known;
    }
    Field kind = kinds.get(index);
    String name = Extensions.className(Extensions.metadata(kind));
    RegeneratedClasses.Slot slot = classes.reserve(name.isEmpty() ? RecordFields.UNNAMED : name);
    ItemType pending = RegeneratedClasses.pending(slot);
    types.put(index, pending);
    ItemType type = chooser.choose(kind, slot, this);
    // What is neither a user's class nor made under that name, such as a wide row, is held by one.
    if (!type.raw().getName().equals(slot.name())
        && (!TreeType.canBeNode(type) || Blueprint.of(type.raw()) != null)) {
      type = classes.wrapper(slot, kind, type);
    }
    types.put(index, type);
    settled.put(pending, type);
    return type;
  }
}
