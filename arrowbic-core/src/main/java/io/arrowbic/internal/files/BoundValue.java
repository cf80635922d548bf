package io.arrowbic.internal.files;

import io.arrowbic.codec.BufferWriter;
import io.arrowbic.codec.Buffers;
import io.arrowbic.codec.Chunk;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.binding.Binder;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.column.field.Shape;
import io.arrowbic.internal.files.hive.PartitionText;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Turns an end of a {@link Bounds.Leaf} into the Java value that its column's storage reads as. */
final class BoundValue {
  private BoundValue() {}

  /** Null if it is no such value, as text is that a writer has cut inside a character. */
  static @Nullable Object value(Field leaf, Object bound, Binder binder) {
    Field storage = Fields.withNullable(PartitionText.spelled(leaf, binder), true);
    if (!Fields.unreadableType(storage).isEmpty()) {
      return null;
    } else if (bound instanceof Double number) {
      return Shape.width(storage) == Double.BYTES ? number : (Object) number.floatValue();
    } else if (!(bound instanceof Long || bound instanceof byte[])) {
      return bound;
    }
    try (Buffers buffers = binder.memory().newBuffers()) {
      BufferWriter offsets = buffers.newWriter();
      BufferWriter data = buffers.newWriter();
      if (bound instanceof byte[] bytes) {
        data.putBytes(bytes, 0, bytes.length);
      } else {
        data.putInteger((Long) bound, Shape.width(storage));
      }
      offsets.putInt(0);
      offsets.putInt((int) data.size());
      Chunk one =
          buffers.finish(
              1,
              null,
              Shape.of(storage) == Shape.BYTES ? List.of(offsets, data) : List.of(data),
              List.of());
      return binder.forPlainValues(storage).codec().decoder(one).get(0);
    } catch (MappingException unsuited) {
      // A bound need not be a value of the column, so this is no damage.
      return null;
    }
  }
}
