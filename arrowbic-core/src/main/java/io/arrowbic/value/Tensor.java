package io.arrowbic.value;

import io.arrowbic.internal.util.Boxes;
import io.arrowbic.internal.util.Unchecked;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An immutable, thread-safe array of any rank, in row-major order. Tensors are equal if their
 * element types, shapes and values are.
 *
 * <pre>{@code
 * Tensor<Float> image = Tensor.of(Float.class, new float[] {1, 2, 3, 4, 5, 6}, 2, 3);
 * float[][] columns = image.transpose(1, 0).toArray(float[][].class);
 * }</pre>
 *
 * <p>A shape, an array type, axes or a number of indices that do not fit the values are an {@code
 * IllegalArgumentException}.
 *
 * @param <T> the element type; a box, for primitives, which are held unboxed
 */
public final class Tensor<T> {
  private static final int PRINTED_VALUES = 24;

  private final Class<T> elementType;
  // A primitive array wherever one can hold the values, so that equal tensors hold equal arrays.
  private final Object values;
  private final int[] shape;

  private Tensor(Class<T> elementType, Object values, int[] shape) {
    this.elementType = elementType;
    this.values = values;
    this.shape = shape;
  }

  /**
   * Makes a tensor from a copy of a flat array, such as a {@code float[]}, in row-major order. The
   * product of the shape is the number of values, and a scalar has no shape.
   */
  public static <T> Tensor<T> of(Class<T> elementType, Object flat, int... shape) {
    Class<T> boxed = Unchecked.cast(Boxes.box(elementType));
    int size = Array.getLength(flat);
    if (TensorArrays.size(shape) != size) {
      throw new IllegalArgumentException(
          "The shape " + Arrays.toString(shape) + " does not hold " + size + " values");
    }
    return new Tensor<>(boxed, TensorArrays.compact(boxed, flat), shape.clone());
  }

  /**
   * Makes a tensor from nested arrays, such as a {@code float[][]}, of one length at each level.
   */
  public static <T> Tensor<T> from(Class<T> elementType, Object nested) {
    int[] shape = TensorArrays.shapeOf(nested);
    return of(elementType, TensorArrays.flatten(nested, shape), shape);
  }

  /** Joins one or more tensors of one shape along a new first axis. {@link #unstack} undoes it. */
  public static <T> Tensor<T> stack(List<Tensor<T>> tensors) {
    if (tensors.isEmpty()) {
      throw new IllegalArgumentException("No tensors to stack");
    }
    Tensor<T> first = tensors.get(0);
    Object[] parts = new Object[tensors.size()];
    for (int i = 0; i < parts.length; i++) {
      Tensor<T> part = tensors.get(i);
      if (part == null || !Arrays.equals(part.shape, first.shape)) {
        throw new IllegalArgumentException(
            "Only tensors of one shape can be stacked, but number " + i + " is " + part);
      }
      parts[i] = part.values;
    }
    int[] shape = IntStream.concat(IntStream.of(parts.length), IntStream.of(first.shape)).toArray();
    return of(first.elementType, TensorArrays.concat(first.elementType, parts), shape);
  }

  /** Returns the class of the elements; a box, for primitives. */
  public Class<T> elementType() {
    return elementType;
  }

  /** Returns the dimensions. */
  public int[] shape() {
    return shape.clone();
  }

  /** Returns the number of dimensions. */
  public int rank() {
    return shape.length;
  }

  /** Returns the number of elements. */
  public int size() {
    return Array.getLength(values);
  }

  /**
   * Returns the element at one index for each dimension.
   *
   * @throws IndexOutOfBoundsException if one lies outside its dimension
   */
  public @Nullable T get(int... indices) {
    if (indices.length != shape.length) {
      throw new IllegalArgumentException(
          "A tensor of rank " + shape.length + " takes as many indices, not " + indices.length);
    }
    int at = 0;
    for (int axis = 0; axis < shape.length; axis++) {
      at = at * shape[axis] + Objects.checkIndex(indices[axis], shape[axis]);
    }
    return elementType.cast(Array.get(values, at));
  }

  /**
   * Returns the tensors along the first axis, each of one rank less.
   *
   * @throws IllegalStateException if the rank is 0
   */
  public List<Tensor<T>> unstack() {
    if (shape.length == 0) {
      throw new IllegalStateException("A tensor of rank 0 has no first axis");
    }
    int[] inner = Arrays.copyOfRange(shape, 1, shape.length);
    int step = shape[0] == 0 ? 0 : size() / shape[0];
    return IntStream.range(0, shape[0])
        .mapToObj(i -> of(elementType, TensorArrays.range(values, i * step, step), inner))
        .toList();
  }

  /** Returns the tensor whose axis {@code i} is this one's axis {@code axes[i]}. */
  public Tensor<T> transpose(int... axes) {
    if (!Arrays.equals(
        IntStream.of(axes).sorted().toArray(), IntStream.range(0, rank()).toArray())) {
      throw new IllegalArgumentException(
          Arrays.toString(axes) + " is not an order of " + rank() + " axes");
    }
    return new Tensor<>(
        elementType,
        TensorArrays.transpose(values, shape, axes),
        IntStream.of(axes).map(axis -> shape[axis]).toArray());
  }

  /**
   * Returns the values in row-major order: a primitive array, unless an element is null or an
   * object.
   */
  public Object toFlatArray() {
    return TensorArrays.range(values, 0, size());
  }

  /** Copies the values into nested arrays of this rank, such as {@code float[][].class}. */
  public <A> A toArray(Class<A> arrayType) {
    return arrayType.cast(TensorArrays.nest(values, shape, elementType, arrayType));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Tensor<?> that
        && elementType == that.elementType
        && Arrays.equals(shape, that.shape)
        && Objects.deepEquals(values, that.values);
  }

  @Override
  public int hashCode() {
    return Arrays.deepHashCode(new Object[] {shape, values});
  }

  @Override
  public String toString() {
    return IntStream.range(0, Math.min(size(), PRINTED_VALUES))
        .mapToObj(i -> String.valueOf(Array.get(values, i)))
        .collect(
            Collectors.joining(
                ", ",
                "Tensor<" + elementType.getSimpleName() + ">" + Arrays.toString(shape) + "{",
                size() > PRINTED_VALUES ? ", ...}" : "}"));
  }
}
