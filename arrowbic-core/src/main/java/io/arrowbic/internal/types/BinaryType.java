package io.arrowbic.internal.types;

import io.arrowbic.codec.Codec;
import io.arrowbic.internal.codec.leaf.BinaryCodecs;
import io.arrowbic.internal.codec.nested.ListCodecs;
import io.arrowbic.registry.BindContext;
import io.arrowbic.registry.Codecs;
import io.arrowbic.value.ItemType;
import java.util.List;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** {@code byte[]}. */
final class BinaryType extends PlainType {
  BinaryType() {
    super("binary", byte[].class);
  }

  @Override
  public Codec<?> bind(ItemType type, BindContext context) {
    Field field = context.field(ArrowType.Binary.INSTANCE, List.of());
    if (ListCodecs.isList(field)
        || (context.stored() == null && !type.options().shape().isEmpty())) {
      return context.storage(type);
    } else if (!BinaryCodecs.holdsBytes(field)) {
      throw context.mismatch();
    }
    return Codecs.bytes(field);
  }
}
