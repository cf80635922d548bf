package io.arrowbic.internal.series;

import io.arrowbic.internal.kernel.View;
import java.util.function.Function;

/** A part of a series that has been checked against the columns. */
record Node(Type type, Function<Node.Batch, Values> function) {
  /**
   * Some consecutive rows of a chunk of items.
   *
   * @param position the place of the first of them in the whole input
   */
  record Batch(View items, int from, int count, long position) {}

  Values evaluate(Batch batch) {
    return function.apply(batch);
  }
}
