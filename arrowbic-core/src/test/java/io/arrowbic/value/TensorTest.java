package io.arrowbic.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.arrowbic.Arrowbic;
import io.arrowbic.array.TensorArray;
import io.arrowbic.internal.binding.Binder;
import io.arrowbic.internal.column.chunk.ColumnData;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.mapping.ArrayFactory;
import io.arrowbic.internal.util.Facades;
import io.arrowbic.testing.AllocatorTest;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.Test;

class TensorTest extends AllocatorTest {
  private final Arrowbic arrowbic = Arrowbic.builder().allocator(allocator).build();
  private final int[][][] nested = {{{1, 2}, {3, 4}, {5, 6}}, {{7, 8}, {9, 10}, {11, 12}}};
  private final Tensor<Integer> tensor = Tensor.from(Integer.class, nested);

  @Test
  void itConvertsToAndFromNestedArrays() {
    assertThat(tensor.shape()).containsExactly(2, 3, 2);
    assertThat(tensor.get(1, 0, 1)).isEqualTo(8);
    assertThat(tensor.toArray(int[][][].class)).isEqualTo(nested);
    assertThat(Tensor.from(Integer.class, tensor.toArray(Integer[][][].class)))
        .isEqualTo(tensor)
        .hasSameHashCodeAs(tensor);
  }

  @Test
  void shapeAndElementTypeCountForEquality() {
    assertThat(Tensor.of(Integer.class, tensor.toFlatArray(), 12)).isNotEqualTo(tensor);
    assertThat(Tensor.of(Long.class, new long[0], 0))
        .isNotEqualTo(Tensor.of(Integer.class, new int[0], 0));
  }

  @Test
  void itSharesNoArrayWithItsCaller() {
    float[] values = {1};
    Tensor<Float> scalar = Tensor.of(Float.class, values);
    values[0] = 2;
    ((float[]) scalar.toFlatArray())[0] = 3;
    assertThat(scalar.get()).isEqualTo(1f);
  }

  @Test
  void unevenOrMistypedArraysAreRefused() {
    assertThatThrownBy(() -> Tensor.from(Integer.class, new int[][] {{1}, {2, 3}}))
        .hasMessageContaining("axis 1");
    assertThatThrownBy(() -> Tensor.of(Integer.class, new int[3], 2, 2))
        .hasMessageContaining("does not hold 3");
    assertThatThrownBy(() -> Tensor.of(Integer.class, new long[1], 1))
        .hasMessageContaining("long[]");
    assertThatThrownBy(() -> tensor.toArray(int[][].class)).hasMessageContaining("rank 3");
  }

  @Test
  void anArrayIsMadeAlongTheFirstAxisAndKeepsItsClass() {
    try (TensorArray<Integer> array = arrowbic.array(tensor);
        TensorArray<Integer> last = array.slice(1, 2)) {
      assertThat(last).containsExactly(Tensor.from(Integer.class, nested[1]));
      assertThat(array.stack()).isEqualTo(tensor);
    }
  }

  @Test
  void arrowsOwnTensorsAreReadInTheirLogicalOrder() {
    Field element = Fields.nullable("item", new ArrowType.Int(32, true));
    Field storage =
        Fields.struct(
            "data",
            List.of(
                Fields.nullable("data", ArrowType.List.INSTANCE, element),
                Fields.nullable("shape", new ArrowType.FixedSizeList(2), element)));
    Field fixed = Fields.nullable("data", new ArrowType.FixedSizeList(6), element);
    List<Integer> flat = List.of(1, 2, 3, 4, 5, 6);
    Tensor<Integer> expected = Tensor.from(Integer.class, new int[][] {{1, 4}, {2, 5}, {3, 6}});
    assertThat(
            read(
                storage,
                Map.of("data", flat, "shape", List.of(2, 3)),
                "arrow.variable_shape_tensor",
                "{\"permutation\":[1,0]}"))
        .isEqualTo(expected);
    assertThat(
            read(
                fixed, flat, "arrow.fixed_shape_tensor", "{\"shape\":[2,3],\"permutation\":[1,0]}"))
        .isEqualTo(expected);
  }

  private Object read(Field storage, Object value, String extension, String metadata) {
    Binder binder = Facades.open(arrowbic);
    Field field = Fields.withExtension(storage, extension, metadata);
    try (ColumnData data = binder.forAnyValues(storage).encode(List.of(value));
        var array = ArrayFactory.wrap(binder.forRegeneratedClasses(field), data.withField(field))) {
      assertThat(array).isInstanceOf(TensorArray.class);
      return array.get(0);
    }
  }
}
