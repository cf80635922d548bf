package io.arrowbic.internal.types;

import io.arrowbic.codec.Codec;
import io.arrowbic.registry.BindContext;
import io.arrowbic.value.ItemType;
import java.nio.ByteBuffer;

/** {@code ByteBuffer}, as the bytes that remain in it, which are all that its equality looks at. */
final class ByteBufferType extends PlainType {
  ByteBufferType() {
    super("byte_buffer", ByteBuffer.class);
  }

  @Override
  public Codec<?> bind(ItemType type, BindContext context) {
    return context.storage(byte[].class).map(ByteBufferType::remaining, ByteBuffer::wrap);
  }

  private static byte[] remaining(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.remaining()];
    buffer.get(buffer.position(), bytes);
    return bytes;
  }
}
