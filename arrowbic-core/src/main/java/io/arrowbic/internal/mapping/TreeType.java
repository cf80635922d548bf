package io.arrowbic.internal.mapping;

import com.fasterxml.jackson.databind.JsonNode;
import io.arrowbic.codec.Codec;
import io.arrowbic.internal.codec.json.WideRow;
import io.arrowbic.internal.codec.nested.ListCodecs;
import io.arrowbic.internal.column.field.Extensions;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.column.field.Shape;
import io.arrowbic.internal.reflect.Reflection;
import io.arrowbic.registry.ArrowbicType;
import io.arrowbic.registry.BindContext;
import io.arrowbic.registry.RegenerationContext;
import io.arrowbic.value.ItemType;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * A recursive type, as a list of nodes. No class is known to be recursive before it is bound, so
 * {@link TreeSearch} chooses this type, and {@link TreeBinder} does the work.
 */
public final class TreeType extends ArrowbicType {
  static final String NAME = "arrowbic.core.tree";

  /** The key that lists the kinds of node, where there are several. */
  static final String KINDS = "kinds";

  public TreeType() {
    super(NAME);
  }

  /** Whether the objects of a type can be nodes. A container is only what holds them. */
  static boolean canBeNode(ItemType type) {
    Class<?> raw = type.raw();
    boolean container =
        raw.isArray()
            || raw == WideRow.class
            || raw.getName().startsWith("com.google.common.collect.")
            || Collection.class.isAssignableFrom(raw)
            || Map.class.isAssignableFrom(raw);
    return !container && !Reflection.isPlatform(raw);
  }

  /** The Field of each kind of node; none if this is no tree's storage. */
  public static List<Field> kinds(Field tree) {
    if (!Fields.extensionName(tree).equals(NAME) || !ListCodecs.isList(tree)) {
      return List.of();
    }
    Field node = tree.getChildren().get(0);
    return !hasKinds(tree)
        ? List.of(node)
        : Shape.of(node) == Shape.STRUCT ? node.getChildren() : List.of();
  }

  static boolean hasKinds(Field tree) {
    return Extensions.metadata(tree).has(KINDS);
  }

  /** The index of the kind that a reference names, or -1. */
  static int kindOf(Field tree, JsonNode reference) {
    return hasKinds(tree)
        ? kinds(tree).stream().map(Field::getName).toList().indexOf(Extensions.className(reference))
        : 0;
  }

  @Override
  public boolean supports(ItemType type) {
    return false;
  }

  @Override
  public boolean reads(ItemType type) {
    return canBeNode(type);
  }

  @Override
  public Codec<?> bind(ItemType type, BindContext context) {
    return new TreeBinder((TypeResolver) context, context.stored()).read(type);
  }

  @Override
  public @Nullable ItemType regenerate(
      Field field, JsonNode metadata, RegenerationContext context) {
    return kinds(field).isEmpty() ? null : ((Regenerator) context).tree(field);
  }
}
