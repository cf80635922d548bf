package io.arrowbic.internal.types;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.codec.Codec;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.codec.nested.ListCodecs;
import io.arrowbic.registry.ArrowbicType;
import io.arrowbic.registry.BindContext;
import io.arrowbic.registry.RegenerationContext;
import io.arrowbic.value.ItemType;
import io.arrowbic.value.Tensor;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Tensors of a declared shape, as Arrow's canonical extension. */
final class FixedShapeTensorType extends ArrowbicType {
  FixedShapeTensorType() {
    super(ExtensionNames.FIXED_SHAPE_TENSOR);
  }

  @Override
  public boolean supports(ItemType type) {
    return reads(type) && !type.options().shape().isEmpty();
  }

  @Override
  public boolean reads(ItemType type) {
    return type.raw() == Tensor.class;
  }

  @Override
  public Codec<?> bind(ItemType type, BindContext context) {
    Field stored = context.stored();
    int[] declared = type.options().shape().stream().mapToInt(size -> size).toArray();
    if (stored != null
        && ListCodecs.isList(stored)
        && ListCodecs.isList(stored.getChildren().get(0))) {
      return TensorCodecs.fromFixedLists(type, stored, context)
          .<Tensor<?>>map(tensor -> tensor, tensor -> TensorCodecs.shaped(tensor, declared));
    }
    int[] shape =
        context.metadata().has("shape")
            ? TensorCodecs.ints(context.metadata().get("shape"))
            : declared;
    long size =
        IntStream.of(shape)
            .asLongStream()
            .reduce(1, (a, b) -> b < 0 ? Long.MAX_VALUE : Math.min(a, 1L << 31) * b);
    if (size > Integer.MAX_VALUE || size == 0) {
      throw new MappingException(
          "no column of tensors has the shape " + Arrays.toString(shape),
          "Declare positive dimensions, with a product below 2^31.");
    } else if (stored != null && !ListCodecs.isList(stored)) {
      throw context.mismatch();
    }
    Class<?> box = type.argument(0).raw();
    Codec<Object> element =
        context.child(
            "[]",
            ListCodecs.ELEMENT,
            type.argument(0),
            stored == null ? null : stored.getChildren().get(0));
    Field field = context.field(new ArrowType.FixedSizeList((int) size), List.of(element.field()));
    Codec<Tensor<?>> codec =
        TensorCodecs.permuted(
            TensorCodecs.values(field, element, box)
                .map(
                    tensor -> TensorCodecs.flat(TensorCodecs.shaped(tensor, shape), box),
                    flat -> TensorCodecs.of(box, flat, shape)),
            context.metadata());
    return declared.length == 0
        ? codec
        : codec.<Tensor<?>>map(tensor -> tensor, tensor -> TensorCodecs.shaped(tensor, declared));
  }

  @Override
  public void describe(ItemType type, Field storage, ObjectNode metadata) {
    ArrayNode shape = metadata.putArray("shape");
    type.options().shape().forEach(shape::add);
  }

  @Override
  public @Nullable ItemType regenerate(
      Field field, JsonNode metadata, RegenerationContext context) {
    boolean usable =
        ListCodecs.isList(field)
            && metadata.path("shape").isArray()
            && IntStream.of(TensorCodecs.ints(metadata.get("shape"))).allMatch(size -> size > 0);
    return usable ? TensorCodecs.typeOf(field.getChildren().get(0), context) : null;
  }

  @Override
  public <T> ArrowbicArray<T> specialize(ArrowbicArray<T> plain) {
    return TensorCodecs.specialize(plain);
  }

  @Override
  public Function<?, ?> jsonForm() {
    return Function.identity();
  }
}
