package io.arrowbic.internal.ipc;

import io.arrowbic.internal.util.BoundedCache;
import io.arrowbic.internal.util.Recent;
import io.arrowbic.io.Limits;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The schema messages of recent streams. In a stream of a few rows the schema costs more than the
 * rows, and a service sees the same few schemas again and again. Equal bytes give the very same
 * Schema, by which a read finds its plan. Large ones are not kept.
 */
final class KnownSchemas {
  private static final int CAPACITY = 64;
  private static final int MAX_BYTES = 16 << 10;

  private record Stored(ByteBuffer bytes, Limits limits) {
    /**
     * A buffer's own hash takes each byte in turn, and would be a tenth of the work on a small
     * message.
     */
    @Override
    public int hashCode() {
      CRC32C hash = new CRC32C();
      hash.update(bytes.duplicate());
      return (int) hash.getValue();
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Stored that && bytes.equals(that.bytes) && limits.equals(that.limits);
    }
  }

  private static final BoundedCache<Stored, Schema> DECODED = new BoundedCache<>(CAPACITY);
  private static final Recent<Schema, byte[]> ENCODED = new Recent<>();

  private KnownSchemas() {}

  /** The message, which must not be changed. */
  static byte[] encode(Schema schema) {
    return ENCODED.get(schema, () -> SchemaCodec.encode(schema));
  }

  /** The schema of a header whose bytes never change. */
  static Schema decode(FramedHeader header, Limits limits) {
    ByteBuffer bytes = header.message().getByteBuffer();
    return bytes.remaining() > MAX_BYTES
        ? header.schema(limits)
        : DECODED.get(new Stored(bytes, limits), () -> header.schema(limits));
  }
}
