package io.arrowbic.internal.types;

import static java.util.Objects.requireNonNull;

import io.arrowbic.codec.Codec;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.codec.leaf.IntegerCodecs;
import io.arrowbic.internal.reflect.KotlinClasses;
import io.arrowbic.registry.BindContext;
import io.arrowbic.value.ItemType;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** Kotlin's unsigned numbers, as Arrow's. */
final class KotlinUnsignedType extends PlainType {
  private static final Map<String, Integer> BITS =
      Map.of("kotlin.UByte", 8, "kotlin.UShort", 16, "kotlin.UInt", 32, "kotlin.ULong", 64);

  KotlinUnsignedType() {
    super("kotlin_unsigned");
  }

  @Override
  public boolean supports(ItemType type) {
    return BITS.containsKey(type.raw().getName());
  }

  @Override
  public Codec<?> bind(ItemType type, BindContext context) {
    int bits = requireNonNull(BITS.get(type.raw().getName()));
    ArrowType own = new ArrowType.Int(bits, false);
    Field field = context.field(own, List.of());
    ToLongFunction<Object> toBits = KotlinClasses.bitsOf(type.raw());
    LongFunction<Object> fromBits = KotlinClasses.withBits(type.raw());
    if (field.getType().equals(own)) {
      return IntegerCodecs.counts(field, toBits, fromBits);
    }
    return context
        .storage(BigInteger.class)
        .map(
            value -> new BigInteger(value.toString()),
            number -> {
              if (number.signum() < 0 || number.bitLength() > bits) {
                throw new MappingException(
                    number + " does not fit in a " + type, "Declare a type that holds it.");
              }
              return fromBits.apply(number.longValue());
            });
  }
}
