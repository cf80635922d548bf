package io.arrowbic.internal.types;

import com.fasterxml.jackson.databind.JsonNode;
import io.arrowbic.codec.Codec;
import io.arrowbic.codec.ValueOrder;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.codec.leaf.TextCodecs;
import io.arrowbic.registry.ArrowbicType;
import io.arrowbic.registry.BindContext;
import io.arrowbic.registry.RegenerationContext;
import io.arrowbic.value.ItemType;
import java.util.List;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * {@code BigDecimal} or {@code BigInteger} as text, the only form that keeps every value and scale.
 */
final class BigNumberType extends ArrowbicType {
  private final Class<?> number;

  BigNumberType(String name, Class<?> number) {
    super(name);
    this.number = number;
  }

  @Override
  public boolean supports(ItemType type) {
    return type.raw() == number;
  }

  @Override
  public Codec<?> bind(ItemType type, BindContext context) {
    if (type.options().scale() != 0 && type.options().precision() == 0) {
      throw new MappingException(
          "a scale is declared with no precision",
          "Declare both: @Column(precision = 18, scale = 2).");
    }
    return NumberType.codec(context.field(ArrowType.Utf8.INSTANCE, List.of()), type, context);
  }

  @Override
  public @Nullable ItemType regenerate(
      Field field, JsonNode metadata, RegenerationContext context) {
    return TextCodecs.isText(field) ? ItemType.of(number) : null;
  }

  @Override
  public ValueOrder order(Field field, JsonNode metadata) {
    return new ValueOrder.As(number);
  }
}
