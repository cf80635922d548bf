package io.arrowbic.internal.mapping;

import io.arrowbic.codec.Codec;
import io.arrowbic.codec.Decoder;
import io.arrowbic.codec.ForwardingEncoder;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.binding.Conversions;
import io.arrowbic.internal.codec.leaf.NullCodecs;
import io.arrowbic.internal.codec.nested.UnionCodecs;
import io.arrowbic.internal.column.chunk.ChunkView;
import io.arrowbic.internal.column.field.Layouts;
import io.arrowbic.internal.column.field.Shape;
import io.arrowbic.value.ItemType;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * Lets any codec read the forms that any type may be stored in: encoded, all null, or in a union.
 */
final class PhysicalForms {
  private PhysicalForms() {}

  /** Fits a codec of a Field's values to the Field itself. */
  static Codec<Object> adapt(Codec<Object> values, Field field, boolean primitive) {
    Codec<Object> codec = values.withField(field);
    // A codec looks through a dictionary by itself.
    Field runs = field.getDictionary() == null ? field : Layouts.values(field);
    if (Shape.of(runs) == Shape.RUN_END) {
      codec = codec.withDecoders(chunk -> through(new ChunkView(runs, chunk), values));
    }
    return primitive || Layouts.takesNull(field) ? codec : required(codec);
  }

  static Codec<Object> allNull(Field field, @Nullable Object empty) {
    Codec<Object> codec = NullCodecs.codec(field);
    return empty == null ? codec : codec.withEmpty(empty);
  }

  /** A regenerated union is an {@code Object} with an argument for each member. */
  static Codec<Object> union(
      Field field, ItemType type, BiFunction<ItemType, Field, Codec<Object>> binder) {
    List<Field> children = field.getChildren();
    boolean mixed = type.raw() == Object.class;
    List<ItemType> types =
        IntStream.range(0, children.size()).mapToObj(i -> mixed ? type.argument(i) : type).toList();
    return UnionCodecs.codec(
        field,
        IntStream.range(0, children.size())
            .mapToObj(i -> binder.apply(types.get(i), children.get(i)))
            .toList(),
        value -> memberOf(value, types));
  }

  /** The first member of the value's class. */
  static int memberOf(Object value, List<ItemType> members) {
    return IntStream.range(0, members.size())
        .filter(i -> members.get(i).boxed().raw().isInstance(value))
        .findFirst()
        .orElseThrow(() -> Conversions.wrongKind(value, "one of " + members));
  }

  private static Decoder<Object> through(ChunkView runs, Codec<Object> codec) {
    Decoder<Object> values =
        adapt(codec, runs.values().field(), false).decoder(runs.values().chunk());
    return row -> values.get(runs.index(row));
  }

  private static Codec<Object> required(Codec<Object> codec) {
    return codec.withEncoders(
        buffers ->
            new ForwardingEncoder<>(codec.encoder(buffers)) {
              @Override
              public void add(Object value) {
                target.add(value);
              }

              @Override
              public void addNull() {
                throw new MappingException(
                    "the value is null or missing, and the column is required",
                    "Give a value, or make the Field nullable.");
              }
            });
  }
}
