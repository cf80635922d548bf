package io.arrowbic.internal.types;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.codec.Codec;
import io.arrowbic.codec.Composition;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.codec.nested.ListCodecs;
import io.arrowbic.internal.codec.nested.StructCodecs;
import io.arrowbic.internal.column.field.Extensions;
import io.arrowbic.internal.column.field.Fields;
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

/** Tensors that each have their own shape: in Python Arrowbic's form, or read from Arrow's. */
final class TensorType extends ArrowbicType {
  private static final List<String> PARTS = List.of("data", "shape");
  // Python's Fields are all nullable.
  private static final Field SHAPE =
      Fields.nullable(
          "shape",
          ArrowType.List.INSTANCE,
          Fields.nullable(ListCodecs.ELEMENT, new ArrowType.Int(64, true)));

  TensorType(String name) {
    super(name);
  }

  @Override
  public boolean supports(ItemType type) {
    return reads(type) && extensionName().equals(ExtensionNames.TENSOR);
  }

  @Override
  public boolean reads(ItemType type) {
    return type.raw() == Tensor.class;
  }

  @Override
  public Codec<?> bind(ItemType type, BindContext context) {
    Field stored = context.stored();
    if (stored != null && stored.getType() instanceof ArrowType.FixedSizeList) {
      return TensorCodecs.fromFixedLists(type, stored, context);
    } else if (stored != null && !isStorage(stored)) {
      throw context.mismatch();
    }
    Class<?> box = type.argument(0).raw();
    Field storedData = stored == null ? null : stored.getChildren().get(0);
    Codec<Object> element =
        context.child(
            "[]",
            ListCodecs.ELEMENT,
            type.argument(0),
            storedData == null ? null : storedData.getChildren().get(0));
    Field data =
        storedData != null
            ? storedData
            : Fields.nullable("data", ArrowType.List.INSTANCE, element.field());
    Codec<Object> shape =
        context.child(
            "",
            "shape",
            ItemType.of(int[].class),
            stored == null ? SHAPE : stored.getChildren().get(1));
    Field field = context.field(ArrowType.Struct.INSTANCE, List.of(data, shape.field()));
    JsonNode uniform = context.metadata().path("uniform_shape");
    return TensorCodecs.permuted(
        StructCodecs.pair(
            field,
            List.of(TensorCodecs.values(data, element, box), shape),
            (tensor, values, sizes) -> {
              int[] checked = checked(tensor.shape(), uniform);
              values.add(TensorCodecs.flat(tensor, box));
              sizes.add(checked);
            },
            (values, sizes, row) ->
                TensorCodecs.of(
                    box,
                    StructCodecs.part(values.get(row)),
                    checked((int[]) StructCodecs.part(sizes.get(row)), uniform))),
        context.metadata());
  }

  /** Arrow's metadata may fix the size of some axes, and has null for the others. */
  private static int[] checked(int[] shape, JsonNode uniform) {
    if (uniform.isArray()
        && (uniform.size() != shape.length
            || IntStream.range(0, shape.length)
                .anyMatch(axis -> uniform.get(axis).asInt(shape[axis]) != shape[axis]))) {
      throw new MappingException(
          "the tensor has the shape "
              + Arrays.toString(shape)
              + ", and its column's uniform_shape is "
              + uniform,
          "Give tensors of that shape, or correct the column's metadata.");
    }
    return shape;
  }

  private static boolean isStorage(Field field) {
    return field.getType() instanceof ArrowType.Struct
        && Fields.childNames(field).equals(PARTS)
        && field.getChildren().stream()
            .allMatch(part -> ListCodecs.isList(part) && part.getDictionary() == null);
  }

  @Override
  public void describe(ItemType type, Field storage, ObjectNode metadata) {
    metadata.put(Extensions.CLASS_NAME, "ndarray");
  }

  @Override
  public @Nullable ItemType regenerate(
      Field field, JsonNode metadata, RegenerationContext context) {
    return isStorage(field)
        ? TensorCodecs.typeOf(field.getChildren().get(0).getChildren().get(0), context)
        : null;
  }

  @Override
  public <T> ArrowbicArray<T> specialize(ArrowbicArray<T> plain) {
    return TensorCodecs.specialize(plain);
  }

  @Override
  public Function<?, ?> jsonForm() {
    return Function.identity();
  }

  @Override
  public Composition composition(Field field, JsonNode metadata) {
    return new Composition.Whole();
  }
}
