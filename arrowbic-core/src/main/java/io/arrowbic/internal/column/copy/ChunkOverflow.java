package io.arrowbic.internal.column.copy;

import io.arrowbic.error.ArrowbicException;
import java.util.Locale;

/** The rows do not fit in one chunk. A {@link RowCopier} catches it and tries fewer. */
final class ChunkOverflow extends ArrowbicException {
  private static final long serialVersionUID = 1;

  private ChunkOverflow(String message) {
    super(message);
  }

  static void check(long count, long limit, String what) {
    if (count > limit) {
      throw new ChunkOverflow(
          String.format(
              Locale.ROOT,
              "One batch of this column's type holds at most %,d %s.\n"
                  + "Use a wider type for the column, or smaller values or batches.",
              limit,
              what));
    }
  }
}
