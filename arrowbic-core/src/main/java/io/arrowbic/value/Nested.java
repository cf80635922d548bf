package io.arrowbic.value;

import org.jspecify.annotations.Nullable;

/**
 * A parent that is not null, around the one member that was asked for. A leaf read with {@code
 * ArrowbicArray.nested} has one of these for each record above it, so {@code null} is a null parent
 * and {@code Nested[null]} is a null member. It is as thread-safe as its value.
 *
 * @param <T> the member's type: the leaf's, or another {@code Nested}, or a list of those
 */
public record Nested<T>(@Nullable T value) {
  @Override
  public String toString() {
    return "Nested[" + value + "]";
  }
}
