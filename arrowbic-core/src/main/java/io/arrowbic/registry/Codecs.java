package io.arrowbic.registry;

import io.arrowbic.codec.Codec;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.codec.leaf.BinaryCodecs;
import io.arrowbic.internal.codec.leaf.IntegerCodecs;
import io.arrowbic.internal.codec.leaf.TextCodecs;
import io.arrowbic.internal.codec.leaf.Ticks;
import io.arrowbic.internal.codec.nested.CollectionElements;
import io.arrowbic.internal.codec.nested.ListCodecs;
import io.arrowbic.internal.codec.nested.StructCodecs;
import io.arrowbic.internal.column.field.TypeNames;
import io.arrowbic.internal.util.Unchecked;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * Makes the codecs of Arrow's leaves, lists and structs, for a type that picks its Field itself.
 * Give each the result of {@link BindContext#field}. A stored Field of another kind is refused with
 * a {@link MappingException}. Thread-safe.
 */
public final class Codecs {
  private Codecs() {}

  /**
   * Returns the codec of a column of counts: integers, dates, times, timestamps or durations.
   *
   * @param toStored gives a value's count, in the Field's unit
   * @param fromStored gives the value of a count
   * @return the codec, which refuses a count that the column is too narrow for
   */
  public static <T> Codec<T> counts(
      Field field, ToLongFunction<? super T> toStored, LongFunction<? extends T> fromStored) {
    if (field.getType() instanceof ArrowType.Int) {
      return IntegerCodecs.codec(field, Long.class)
          .<T>map(toStored::applyAsLong, count -> fromStored.apply((Long) count));
    }
    require(
        Ticks.unitOf(field.getType()) != null || field.getType() instanceof ArrowType.Date,
        field,
        "counts");
    return IntegerCodecs.counts(field, toStored, fromStored);
  }

  /** Returns the codec of a column of text. It reads binary too, as older writers store text. */
  public static Codec<String> text(Field field) {
    require(TextCodecs.isText(field) || TextCodecs.isBinary(field), field, "text");
    return TextCodecs.codec(field);
  }

  /** Returns the codec of a binary column, of a fixed size or not. It reads text too. */
  public static Codec<byte[]> bytes(Field field) {
    require(BinaryCodecs.holdsBytes(field), field, "bytes");
    return BinaryCodecs.codec(field);
  }

  /**
   * Returns the codec of a list of any kind, from that which {@link BindContext#child} gave for its
   * element.
   */
  public static <E> Codec<List<E>> list(Field field, Codec<E> element) {
    require(ListCodecs.isList(field), field, "a list");
    return Unchecked.cast(
        ListCodecs.codec(
            field, Unchecked.cast(element), new CollectionElements(List.class, Object.class)));
  }

  /**
   * Returns the codec of a struct.
   *
   * @param children the codec of each child, in order, from {@link BindContext#child}
   * @return a codec whose values hold an object or a null for each child
   */
  public static Codec<@Nullable Object[]> struct(Field field, List<? extends Codec<?>> children) {
    require(
        field.getType() instanceof ArrowType.Struct
            && field.getChildren().size() == children.size(),
        field,
        "a struct of " + children.size() + " children");
    return StructCodecs.codec(field, children);
  }

  private static void require(boolean suits, Field field, String kind) {
    if (!suits) {
      throw new MappingException(
          "the column holds " + TypeNames.of(field) + ", which cannot be read as " + kind,
          "Declare a type that suits the column.");
    }
  }
}
