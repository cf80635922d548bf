package io.arrowbic.array;

import io.arrowbic.series.Series;
import io.arrowbic.value.Tensor;

/** The array class of tensors. Immutable and thread-safe. */
public final class TensorArray<E> extends ArrowbicArray<Tensor<E>> {
  /**
   * Takes the place of a plain array of tensors. Closing either closes both.
   *
   * @param plain the array
   */
  public TensorArray(ArrowbicArray<Tensor<E>> plain) {
    super(plain);
  }

  /**
   * Returns one tensor whose first axis runs over the items.
   *
   * @throws IllegalArgumentException if there are none, one is null or their shapes differ
   */
  public Tensor<E> stack() {
    return Tensor.stack(toList());
  }

  @Override
  public TensorArray<E> slice(int from, int to) {
    return (TensorArray<E>) super.slice(from, to);
  }

  @Override
  public TensorArray<E> take(int... positions) {
    return (TensorArray<E>) super.take(positions);
  }

  @Override
  public TensorArray<E> filter(boolean[] mask) {
    return (TensorArray<E>) super.filter(mask);
  }

  @Override
  public TensorArray<E> filter(Series condition) {
    return (TensorArray<E>) super.filter(condition);
  }

  @Override
  public TensorArray<E> concat(ArrowbicArray<? extends Tensor<E>> other) {
    return (TensorArray<E>) super.concat(other);
  }

  @Override
  public TensorArray<E> sort(String... paths) {
    return (TensorArray<E>) super.sort(paths);
  }

  @Override
  public TensorArray<E> sort(SortKey first, SortKey... others) {
    return (TensorArray<E>) super.sort(first, others);
  }
}
