package io.arrowbic.internal.mapping;

import com.fasterxml.jackson.databind.JsonNode;
import io.arrowbic.codec.Codec;
import io.arrowbic.error.MappingException;
import io.arrowbic.registry.ArrowbicType;
import io.arrowbic.registry.BindContext;
import io.arrowbic.registry.RegenerationContext;
import io.arrowbic.value.ItemType;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** The position of a node in the nearest {@link TreeType} around the column. */
public final class NodeType extends ArrowbicType {
  static final String NAME = "arrowbic.core.node";

  public NodeType() {
    super(NAME);
  }

  @Override
  public boolean supports(ItemType type) {
    return false;
  }

  @Override
  public boolean reads(ItemType type) {
    return TreeType.canBeNode(type);
  }

  @Override
  public Codec<?> bind(ItemType type, BindContext context) {
    TreeBinder tree = ((TypeResolver) context).place.tree();
    if (tree == null) {
      throw new MappingException(
          "the column refers to a node of a tree that is not there",
          "Write or read the whole recursive value, or take the positions as integers.");
    }
    return tree.storedReference(type, context);
  }

  @Override
  public @Nullable ItemType regenerate(
      Field field, JsonNode metadata, RegenerationContext context) {
    return field.getType() instanceof ArrowType.Int ? ((Regenerator) context).node(metadata) : null;
  }
}
