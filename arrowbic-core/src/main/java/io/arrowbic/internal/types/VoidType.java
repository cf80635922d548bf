package io.arrowbic.internal.types;

import io.arrowbic.codec.Codec;
import io.arrowbic.internal.codec.leaf.NullCodecs;
import io.arrowbic.registry.BindContext;
import io.arrowbic.value.ItemType;
import java.util.List;
import org.apache.arrow.vector.types.pojo.ArrowType;

/** {@code Void}, as in {@code Result<Void>}, whose only value is null. */
final class VoidType extends PlainType {
  VoidType() {
    super("void", Void.class);
  }

  @Override
  public Codec<?> bind(ItemType type, BindContext context) {
    // A stored column of the null type reads into any class, so it never comes here.
    if (context.stored() != null) {
      throw context.mismatch();
    }
    return NullCodecs.codec(context.field(ArrowType.Null.INSTANCE, List.of()));
  }
}
