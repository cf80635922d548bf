package io.arrowbic.internal.series;

import io.arrowbic.codec.Chunk;
import io.arrowbic.internal.bind.Binder;
import io.arrowbic.internal.data.Slice;
import io.arrowbic.series.Series;
import java.util.Arrays;
import org.apache.arrow.vector.types.pojo.Field;

/** A condition, checked against the items' Field, that picks rows from chunk after chunk. */
public final class RowFilter {
  private final Field items;
  private final Expr expr;
  private final Node node;

  /** Fails if a column is unknown, or if the series is not a condition. */
  public RowFilter(Series series, Field items, Binder binder) {
    this.items = items;
    this.expr = Expressions.of(series);
    this.node = new Checker(items, new Operands(binder)).condition(expr);
  }

  /**
   * The rows of the slice's {@link Chunk} for which the condition is true, in order.
   *
   * @param position the place of the slice's first row in the whole input
   */
  public int[] select(Slice slice, long position) {
    int[] rows = new int[slice.length() + 1];
    int[] count = {0};
    Evaluation.batches(
        items,
        slice,
        position,
        Evaluation.checked(
            expr,
            node,
            (batch, values) -> {
              int kept = count[0];
              for (int i = 0; i < values.count(); i++) {
                rows[kept] = batch.from() + i;
                kept += values.states[i] == Values.PRESENT ? (int) values.longs[i] : 0;
              }
              count[0] = kept;
            }));
    return Arrays.copyOf(rows, count[0]);
  }

  /** Refuses positions in the series that lie outside an input of this many rows. */
  public void checkPositions(long size) {
    Evaluation.checkPositions(expr, size);
  }
}
