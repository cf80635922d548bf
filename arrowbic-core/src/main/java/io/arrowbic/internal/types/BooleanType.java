package io.arrowbic.internal.types;

import io.arrowbic.codec.Codec;
import io.arrowbic.internal.codec.leaf.BooleanCodecs;
import io.arrowbic.internal.util.Boxes;
import io.arrowbic.registry.BindContext;
import io.arrowbic.value.ItemType;
import java.util.List;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** {@code boolean} and its box. */
final class BooleanType extends PlainType {
  BooleanType() {
    super("boolean");
  }

  @Override
  public boolean supports(ItemType type) {
    return Boxes.box(type.raw()) == Boolean.class;
  }

  @Override
  public Codec<?> bind(ItemType type, BindContext context) {
    Field field = context.field(ArrowType.Bool.INSTANCE, List.of());
    if (!(field.getType() instanceof ArrowType.Bool)) {
      throw context.mismatch();
    }
    return BooleanCodecs.codec(field);
  }
}
