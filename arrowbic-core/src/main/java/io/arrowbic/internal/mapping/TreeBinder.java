package io.arrowbic.internal.mapping;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.arrowbic.codec.Codec;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.classes.ClassModel;
import io.arrowbic.internal.codec.nested.ListCodecs;
import io.arrowbic.internal.codec.nested.TreeCodecs;
import io.arrowbic.internal.column.field.Extensions;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.reflect.Implementations;
import io.arrowbic.internal.util.NameSpelling;
import io.arrowbic.registry.BindContext;
import io.arrowbic.value.ItemType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Binds the kinds of node of one recursive value, and the references between them. */
final class TreeBinder {

  /** The place of the whole value. */
  final TypeResolver root;

  private final @Nullable Field stored;
  private final TreeCodecs codecs = new TreeCodecs();
  private final List<Slot> slots = new ArrayList<>();

  private final Set<ItemType> inlined = new HashSet<>();
  private int references;

  private record Slot(int kind, ItemType type) {}

  TreeBinder(TypeResolver root, @Nullable Field stored) {
    this.root = root;
    this.stored = stored;
  }

  /** The kinds of node, if the tree is choosing its storage. */
  List<ItemType> kinds() {
    return stored == null ? slots.stream().map(Slot::type).toList() : List.of();
  }

  /** The tree in its own storage, with the first kind as its root. */
  Codec<Object> declare(List<ItemType> kinds) {
    kinds.forEach(kind -> slots.add(new Slot(slots.size(), kind)));
    List<Field> columns = new ArrayList<>();
    for (Slot slot : slots) {
      Codec<Object> codec =
          node(
              slot.type,
              slot.kind,
              kinds.size() == 1 ? ListCodecs.ELEMENT : names().get(slot.kind),
              null);
      codecs.addSlot(slot.kind, codec);
      columns.add(codec.field());
    }
    ObjectNode metadata = Extensions.commonMetadata(TreeType.NAME, names().get(0));
    if (kinds.size() > 1) {
      names().forEach(metadata.putArray(TreeType.KINDS)::add);
    }
    Field list =
        Fields.nullable(
            "",
            ArrowType.List.INSTANCE,
            kinds.size() == 1 ? columns.get(0) : Fields.struct(ListCodecs.ELEMENT, columns));
    return codecs.whole(
        Extensions.wrap(list, TreeType.NAME, metadata), kinds.size() > 1, root.place.isHashed());
  }

  /**
   * Binds a kind of node. The first has the path of the whole, as if the type were not recursive.
   */
  private Codec<Object> node(ItemType kind, int slot, String column, @Nullable Field field) {
    TypePlace whole = root.place;
    List<String> path = slot == 0 ? whole.path() : whole.then("node " + kind);
    try {
      TypePlace node =
          new TypePlace(
              whole.scope(),
              root,
              TypePlace.Link.NODE,
              this,
              path,
              column,
              kind,
              whole.regenerated());
      return TypeResolver.of(node, field).resolve();
    } catch (MappingException e) {
      throw MappingException.within(slot == 0 ? "" : "[" + kind + "]", e);
    }
  }

  private List<String> names() {
    return NameSpelling.distinct(
        slots.stream()
            .map(slot -> Implementations.publicClass(slot.type.raw()).getSimpleName())
            .toList(),
        UnaryOperator.identity());
  }

  /** Declares a type inside a node, and notes it if it leads on to other nodes. */
  Codec<Object> inline(ItemType type, Supplier<Codec<Object>> declaration) {
    int before = references;
    Codec<Object> codec = declaration.get();
    if (references > before) {
      inlined.add(type);
    }
    return codec;
  }

  /** Whether a type that leads on to other nodes has its columns in this tree already. */
  boolean hasInlined(ItemType type) {
    return inlined.contains(type);
  }

  Codec<Object> declaredReference(ItemType kind, BindContext context) {
    references++;
    int slot = kinds().indexOf(kind);
    Codec<Integer> positions = context.storage(Integer.class);
    return codecs.reference(
        slot,
        ((TypeResolver) context).place.isInsideHashed(),
        positions.withField(
            Extensions.wrap(
                positions.field(),
                NodeType.NAME,
                Extensions.commonMetadata(NodeType.NAME, names().get(slot)))));
  }

  /** The stored tree, with its root read as a type. Each reference may add a slot to bind. */
  Codec<Object> read(ItemType type) {
    Field tree = requireNonNull(stored);
    List<Field> kinds = TreeType.kinds(tree);
    if (kinds.isEmpty()) {
      throw root.mismatch();
    }
    slots.add(new Slot(0, ClassModel.anywhere(type)));
    for (int i = 0; i < slots.size(); i++) {
      if (i == TypeResolver.MAX_DEPTH + kinds.size()) {
        throw BindFailures.recursive(type);
      }
      Slot slot = slots.get(i);

      codecs.addSlot(slot.kind, node(slot.type, i, ListCodecs.ELEMENT, kinds.get(slot.kind)));
    }
    return codecs.whole(tree, TreeType.hasKinds(tree), root.place.isHashed());
  }

  Codec<Object> storedReference(ItemType type, BindContext context) {
    Slot slot =
        new Slot(
            stored == null ? -1 : TreeType.kindOf(stored, context.metadata()),
            ClassModel.anywhere(type));
    if (slot.kind < 0) {
      throw context.mismatch();
    } else if (!slots.contains(slot)) {
      slots.add(slot);
    }
    return codecs.reference(
        slots.indexOf(slot),
        ((TypeResolver) context).place.isInsideHashed(),
        context.storage(Integer.class));
  }
}
