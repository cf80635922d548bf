package io.arrowbic.types;

import com.fasterxml.jackson.databind.JsonNode;
import io.arrowbic.codec.Codec;
import io.arrowbic.internal.data.Extensions;
import io.arrowbic.internal.lang.Boxes;
import io.arrowbic.registry.ArrowbicType;
import io.arrowbic.registry.BindContext;
import io.arrowbic.registry.RegenerationContext;
import io.arrowbic.value.ItemType;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Arrow's boolean of one byte, which is read but never chosen. */
final class Bool8Type extends ArrowbicType {
  Bool8Type() {
    super(Extensions.BOOL8);
  }

  @Override
  public boolean supports(ItemType type) {
    return false;
  }

  @Override
  public boolean reads(ItemType type) {
    return Boxes.box(type.raw()) == Boolean.class;
  }

  @Override
  public Codec<?> bind(ItemType type, BindContext context) {
    return context
        .storage(Byte.class)
        .<Boolean>map(flag -> (byte) (flag ? 1 : 0), stored -> stored != 0);
  }

  @Override
  public @Nullable ItemType regenerate(
      Field field, JsonNode metadata, RegenerationContext context) {
    return field.getType() instanceof ArrowType.Int ? ItemType.of(Boolean.class) : null;
  }
}
