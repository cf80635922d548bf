package io.arrowbic.internal.types;

import com.fasterxml.jackson.databind.JsonNode;
import io.arrowbic.codec.Codec;
import io.arrowbic.internal.codec.leaf.TextCodecs;
import io.arrowbic.registry.ArrowbicType;
import io.arrowbic.registry.BindContext;
import io.arrowbic.registry.RegenerationContext;
import io.arrowbic.value.ItemType;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** {@code BitSet}, as bytes in which the first bit is the lowest. */
final class BitSetType extends ArrowbicType {
  BitSetType() {
    super(ExtensionNames.BIT_SET);
  }

  @Override
  public boolean supports(ItemType type) {
    return type.raw() == BitSet.class;
  }

  @Override
  public Codec<?> bind(ItemType type, BindContext context) {
    return context.storage(byte[].class).<BitSet>map(BitSet::toByteArray, BitSet::valueOf);
  }

  @Override
  public @Nullable ItemType regenerate(
      Field field, JsonNode metadata, RegenerationContext context) {
    return TextCodecs.isBinary(field) ? ItemType.of(BitSet.class) : null;
  }

  @Override
  public Function<BitSet, List<Integer>> jsonForm() {
    return bits -> bits.stream().boxed().toList();
  }
}
