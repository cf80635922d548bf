package io.arrowbic.array;

import io.arrowbic.value.Tensor;

/**
 * The array class of tensors.
 *
 * @param <E> the element type of the tensors
 */
public final class TensorArray<E> extends ArrowbicArray<Tensor<E>> {
  /**
   * Takes the place of a plain array of tensors. Closing either closes both.
   *
   * @param plain the array
   */
  public TensorArray(ArrowbicArray<Tensor<E>> plain) {
    super(plain);
  }

  /** Returns one tensor whose first axis runs over the items, which must all have one shape. */
  public Tensor<E> stack() {
    return Tensor.stack(toList());
  }

  @Override
  public TensorArray<E> slice(int from, int to) {
    return (TensorArray<E>) super.slice(from, to);
  }
}
