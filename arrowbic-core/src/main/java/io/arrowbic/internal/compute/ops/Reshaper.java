package io.arrowbic.internal.compute.ops;

import io.arrowbic.internal.binding.Binder;
import io.arrowbic.internal.column.chunk.ColumnData;
import java.util.function.Consumer;
import org.apache.arrow.vector.types.pojo.Field;

/**
 * A change of layout for items of one Field. If its result depends on the data, it scans all of
 * that first; so it can stream a file in two passes. For one thread.
 */
public interface Reshaper {
  /** Fits a change to the items that it is for. */
  interface Starter {
    Reshaper start(Field items, Binder binder);
  }

  boolean needsScan();

  /** Looks at the next rows, the first of which has the given number in the whole input. */
  void scan(ColumnData data, long firstRow);

  /** The Field of the result, once the scan is over. */
  Field field();

  /** Changes the next rows, and lends the result to {@code output} in pieces of bounded size. */
  void apply(ColumnData data, long firstRow, Consumer<ColumnData> output);

  /** Both passes over an array in memory. */
  default ColumnData run(ColumnData data) {
    if (needsScan()) {
      scan(data, 0);
    }
    try (ColumnData.Builder out = new ColumnData.Builder()) {
      apply(data, 0, piece -> piece.slices().forEach(out::share));
      return out.build(field());
    }
  }
}
