package io.arrowbic.internal.compute.expr;

import io.arrowbic.internal.column.chunk.ChunkView;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A part of a series that has been checked against the columns.
 *
 * @param selector for a condition, a faster way to only the rows where it is true, if there is one
 */
record CompiledExpr(
    ValueType type,
    Function<CompiledExpr.Batch, ValueBatch> function,
    @Nullable Selector selector) {
  /**
   * Some rows of a chunk of items.
   *
   * @param position the place of row {@code from} in the whole input
   * @param chosen the first {@code count} of these are the rows, counted from {@code from}; null if
   *     they follow each other
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Batch(ChunkView items, int from, int count, long position, int @Nullable [] chosen) {
    Batch(ChunkView items, int from, int count, long position) {
      this(items, from, count, position, null);
    }

    /** The place of one of its rows in the whole input. */
    long position(int index) {
      return position + (chosen == null ? index : chosen[index]);
    }
  }

  /** Finds the rows for which a condition is true. It is only for those that fail at no row. */
  interface Selector {
    /**
     * Puts their indices in the batch at the start of {@code out}, which has room for all, and
     * returns their number.
     */
    int select(Batch batch, int[] out);
  }

  CompiledExpr(ValueType type, Function<Batch, ValueBatch> function) {
    this(type, function, null);
  }

  ValueBatch evaluate(Batch batch) {
    return function.apply(batch);
  }

  /** As {@link Selector#select}, for any condition. */
  int select(Batch batch, int[] out) {
    return selector != null ? selector.select(batch, out) : evaluate(batch).select(out);
  }
}
