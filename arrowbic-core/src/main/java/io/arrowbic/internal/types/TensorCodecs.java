package io.arrowbic.internal.types;

import com.fasterxml.jackson.databind.JsonNode;
import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.array.TensorArray;
import io.arrowbic.codec.Codec;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.codec.nested.ArrayElements;
import io.arrowbic.internal.codec.nested.ListCodecs;
import io.arrowbic.internal.column.chunk.ChunkView;
import io.arrowbic.internal.util.Boxes;
import io.arrowbic.internal.util.Unchecked;
import io.arrowbic.registry.BindContext;
import io.arrowbic.registry.RegenerationContext;
import io.arrowbic.value.ItemType;
import io.arrowbic.value.Tensor;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** What the tensor types share: their flat values, and the order of their axes. */
final class TensorCodecs {
  private TensorCodecs() {}

  /** The codec of a list that holds each tensor's values, in a primitive array where it can. */
  static Codec<Object> values(Field list, Codec<Object> element, Class<?> box) {
    Codec<Object> boxed = ListCodecs.codec(list, element, new ArrayElements(box));
    Codec<Object> primitive = ListCodecs.codec(list, element, new ArrayElements(Boxes.unbox(box)));
    return boxed.withDecoders(
        chunk ->
            (new ChunkView(list.getChildren().get(0), chunk.children().get(0)).mayHaveNulls()
                    ? boxed
                    : primitive)
                .decoder(chunk));
  }

  /** Lists of a fixed size, one level for each axis, as arrays with a declared shape are stored. */
  static Codec<Tensor<?>> fromFixedLists(ItemType type, Field stored, BindContext context) {
    Class<?> box = type.argument(0).raw();
    Field level = stored;
    int rank = 0;
    for (; level.getType() instanceof ArrowType.FixedSizeList; rank++) {
      level = level.getChildren().get(0);
    }
    Class<?> array = level.isNullable() ? box : Boxes.unbox(box);
    for (int axis = 0; axis < rank; axis++) {
      array = array.arrayType();
    }
    Class<?> nested = array;
    return context
        .storage(ItemType.of(nested))
        .<Tensor<?>>map(tensor -> tensor.toArray(nested), values -> Tensor.from(box, values));
  }

  static Object flat(Tensor<?> tensor, Class<?> box) {
    if (tensor.elementType() != box) {
      throw new MappingException(
          "the tensor holds "
              + tensor.elementType().getSimpleName()
              + ", and the column "
              + box.getSimpleName(),
          "Give tensors of one element type.");
    }
    return tensor.toFlatArray();
  }

  static Tensor<?> of(Class<?> box, Object flat, int[] shape) {
    try {
      return Tensor.of(box, flat, shape);
    } catch (IllegalArgumentException e) {
      throw new MappingException(
          "the stored tensor is damaged (" + e.getMessage() + ")",
          "Read the column as its storage.",
          e);
    }
  }

  /** Refuses a tensor of another shape, unless none is declared. */
  static Tensor<?> shaped(Tensor<?> tensor, int[] shape) {
    if (!Arrays.equals(tensor.shape(), shape)) {
      throw new MappingException(
          "the tensor has the shape "
              + Arrays.toString(tensor.shape())
              + ", not "
              + Arrays.toString(shape),
          "Give tensors of that shape, or declare none.");
    }
    return tensor;
  }

  /** Shows stored tensors in the logical order of axes that Arrow's metadata may give. */
  static Codec<Tensor<?>> permuted(Codec<Tensor<?>> stored, JsonNode metadata) {
    int[] axes = ints(metadata.path("permutation"));
    if (axes.length == 0) {
      return stored;
    }
    int[] inverse =
        IntStream.range(0, axes.length)
            .boxed()
            .sorted(Comparator.comparingInt(i -> axes[i]))
            .mapToInt(i -> i)
            .toArray();
    return stored.map(tensor -> tensor.transpose(inverse), tensor -> tensor.transpose(axes));
  }

  /** Anything but an int gives -1, which no shape or axis has. */
  static int[] ints(JsonNode array) {
    return StreamSupport.stream(array.spliterator(), false)
        .mapToInt(node -> node.isInt() ? node.intValue() : -1)
        .toArray();
  }

  static ItemType typeOf(Field element, RegenerationContext context) {
    return ItemType.of(Tensor.class, List.of(context.typeOf(element).boxed()));
  }

  static <T> ArrowbicArray<T> specialize(ArrowbicArray<T> plain) {
    return Unchecked.cast(new TensorArray<>(Unchecked.<ArrowbicArray<Tensor<Object>>>cast(plain)));
  }
}
