package io.arrowbic.internal.compute.expr;

import io.arrowbic.internal.column.chunk.ColumnData;
import io.arrowbic.internal.column.field.ColumnRoute;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A series evaluated over a column: the rows that it has, and where their values are. */
@SuppressWarnings("ArrayRecordComponent") // They are never compared.
public sealed interface SeriesResult {
  int[] positions();

  /** The values are those of a column, of any type, at the same positions. */
  record Column(int[] positions, ColumnRoute route) implements SeriesResult {}

  /** The values are the user's own objects, one for each position. */
  record Given(int[] positions, List<@Nullable Object> values) implements SeriesResult {}

  /** The values were computed, one for each position. The receiver closes them. */
  record Computed(int[] positions, ColumnData values) implements SeriesResult {}
}
