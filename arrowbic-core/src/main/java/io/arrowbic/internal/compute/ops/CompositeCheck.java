package io.arrowbic.internal.compute.ops;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.arrowbic.codec.Chunk;
import io.arrowbic.codec.Composition;
import io.arrowbic.codec.Decoder;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.binding.Binder;
import io.arrowbic.internal.binding.SealedTags;
import io.arrowbic.internal.column.chunk.ChunkView;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.column.field.Layouts;
import io.arrowbic.internal.column.field.Shape;
import io.arrowbic.internal.failure.Failures;
import java.util.function.IntConsumer;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * Checks a struct whose members were set apart from each other, although they are parts of one
 * value: a tag and its variant, a tensor's data and shape, or a time and its zone.
 */
final class CompositeCheck {

  private final Field struct;
  private final Binder binder;
  private final @Nullable SealedTags tags;

  CompositeCheck(Field struct, Binder binder) {
    this.struct = Layouts.decoded(struct);
    this.binder = binder;
    this.tags = SealedTags.of(this.struct, binder);
  }

  boolean needCheck() {
    return tags != null || binder.composition(struct) instanceof Composition.Whole;
  }

  /** Fails at the first row that is no value. {@code path} is for the message. */
  void check(Chunk chunk, String path, IntToLongFunction rowOf) {
    ChunkView view = new ChunkView(struct, chunk);
    IntConsumer check = tags == null ? decoding(chunk) : row -> checkTag(tags, view, row);
    for (int row = 0; row < chunk.length(); row++) {
      try {
        if (!view.isNull(row)) {
          check.accept(row);
        }
      } catch (RuntimeException e) {
        throw Failures.during("write", path, rowOf.applyAsLong(row), e);
      }
    }
  }

  private IntConsumer decoding(Chunk chunk) {
    Decoder<Object> values = binder.forRegeneratedClasses(struct).codec().decoder(chunk);
    return row -> {
      try {
        values.get(row);
      } catch (RuntimeException e) {
        throw new MappingException(
            "the parts do not make a value of " + Fields.extensionName(struct),
            "Give parts that fit together, or whole values: see the cause.",
            e);
      }
    };
  }

  private static void checkTag(SealedTags tags, ChunkView struct, int row) {
    ChunkView tag = struct.child(0);
    tags.check(
        tag.isNull(row) ? null : new String(bytes(tag, row), UTF_8),
        column -> struct.child(column).isNull(row),
        column -> holdsValue(struct.child(column), row));
  }

  private static byte[] bytes(ChunkView text, int row) {
    return text.shape().isEncoded() ? bytes(text.values(), text.index(row)) : text.bytes(row);
  }

  /** Plain leaves cannot make a variant's struct null, so one of only nulls is as good. */
  private static boolean holdsValue(ChunkView view, int row) {
    return !view.isNull(row)
        && (view.shape() != Shape.STRUCT
            || IntStream.range(0, view.field().getChildren().size())
                .anyMatch(member -> holdsValue(view.child(member), row)));
  }
}
