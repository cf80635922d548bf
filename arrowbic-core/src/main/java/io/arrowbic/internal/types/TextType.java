package io.arrowbic.internal.types;

import com.fasterxml.jackson.databind.JsonNode;
import io.arrowbic.codec.Codec;
import io.arrowbic.codec.ValueOrder;
import io.arrowbic.internal.codec.leaf.TextCodecs;
import io.arrowbic.internal.codec.leaf.TextForms;
import io.arrowbic.internal.column.field.Extensions;
import io.arrowbic.registry.BindContext;
import io.arrowbic.registry.RegenerationContext;
import io.arrowbic.value.ItemType;
import java.math.BigInteger;
import java.time.LocalTime;
import java.time.Period;
import java.time.Year;
import java.util.List;
import java.util.UUID;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's value classes that are stored as their text, such as {@code URI} and {@code ZoneId}.
 */
final class TextType extends VersionedType {
  private final boolean spark;

  TextType(TypeSettings settings) {
    super(ExtensionNames.TEXT);
    this.spark = settings.spark();
  }

  @Override
  public boolean supports(ItemType type) {
    // Arrow has types for these two, but Spark refuses them.
    return reads(type) && (spark || (type.raw() != UUID.class && type.raw() != LocalTime.class));
  }

  @Override
  public boolean reads(ItemType type) {
    return TextForms.classes().contains(type.raw());
  }

  @Override
  public Codec<?> bind(ItemType type, BindContext context) {
    Field field = context.field(ArrowType.Utf8.INSTANCE, List.of());
    if (TextCodecs.isText(field)) {
      return codec(field, type.raw());
    } else if (List.of(UUID.class, LocalTime.class, Period.class).contains(type.raw())) {
      return context.storage(type);
    }
    throw context.mismatch();
  }

  static Codec<?> codec(Field field, Class<?> type) {
    return TextCodecs.<Object>codec(
        field, value -> TextForms.format(type.cast(value)), text -> TextForms.parse(type, text));
  }

  @Override
  public @Nullable ItemType regenerate(
      Field field, JsonNode metadata, RegenerationContext context) {
    return TextForms.classes().stream()
        .filter(
            type ->
                TextCodecs.isText(field)
                    && type.getSimpleName().equals(Extensions.className(metadata)))
        .findFirst()
        .map(ItemType::of)
        .orElse(null);
  }

  @Override
  public @Nullable ValueOrder order(Field field, JsonNode metadata) {
    return Extensions.className(metadata).equals(Year.class.getSimpleName())
        ? new ValueOrder.As(BigInteger.class)
        : null;
  }
}
