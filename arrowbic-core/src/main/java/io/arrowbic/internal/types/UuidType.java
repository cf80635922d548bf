package io.arrowbic.internal.types;

import com.fasterxml.jackson.databind.JsonNode;
import io.arrowbic.codec.BufferReader;
import io.arrowbic.codec.Codec;
import io.arrowbic.codec.ValueOrder;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.codec.leaf.FixedEncoder;
import io.arrowbic.internal.codec.leaf.TextCodecs;
import io.arrowbic.registry.ArrowbicType;
import io.arrowbic.registry.BindContext;
import io.arrowbic.registry.RegenerationContext;
import io.arrowbic.value.ItemType;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** {@code UUID}, as 16 big-endian bytes. */
final class UuidType extends ArrowbicType {
  private static final ArrowType STORAGE = new ArrowType.FixedSizeBinary(16);

  UuidType() {
    super(ExtensionNames.UUID);
  }

  @Override
  public boolean supports(ItemType type) {
    return type.raw() == UUID.class;
  }

  @Override
  public Codec<?> bind(ItemType type, BindContext context) {
    Field field = context.field(STORAGE, List.of());
    if (TextCodecs.isText(field)) {
      return TextType.codec(field, UUID.class);
    } else if (TextCodecs.isBinary(field)) {
      return context.storage(byte[].class).map(UuidType::toBytes, UuidType::fromBytes);
    } else if (!field.getType().equals(STORAGE)) {
      throw context.mismatch();
    }
    return Codec.<UUID>of(
        field,
        buffers ->
            new FixedEncoder<>(buffers, 16) {
              @Override
              public void add(UUID value) {
                data.putLong(Long.reverseBytes(value.getMostSignificantBits()));
                data.putLong(Long.reverseBytes(value.getLeastSignificantBits()));
              }
            },
        chunk -> {
          BufferReader data = BufferReader.of(chunk);
          return row ->
              new UUID(
                  Long.reverseBytes(data.getLong(16L * row)),
                  Long.reverseBytes(data.getLong(16L * row + 8)));
        });
  }

  private static byte[] toBytes(UUID value) {
    return ByteBuffer.allocate(16)
        .putLong(value.getMostSignificantBits())
        .putLong(value.getLeastSignificantBits())
        .array();
  }

  private static UUID fromBytes(byte[] bytes) {
    if (bytes.length != 16) {
      throw new MappingException(
          "the value has " + bytes.length + " bytes, and a UUID has 16",
          "Read the column into a byte[].");
    }
    ByteBuffer halves = ByteBuffer.wrap(bytes);
    return new UUID(halves.getLong(), halves.getLong());
  }

  @Override
  public @Nullable ItemType regenerate(
      Field field, JsonNode metadata, RegenerationContext context) {
    return field.getType().equals(STORAGE) ? ItemType.of(UUID.class) : null;
  }

  @Override
  public ValueOrder order(Field field, JsonNode metadata) {
    return new ValueOrder.As(UUID.class);
  }

  @Override
  public Function<?, ?> jsonForm() {
    return Function.identity();
  }
}
