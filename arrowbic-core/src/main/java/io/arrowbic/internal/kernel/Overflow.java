package io.arrowbic.internal.kernel;

import io.arrowbic.error.ArrowbicException;
import java.util.Locale;

/** The rows do not fit in one chunk. A {@link Copier} catches it and tries fewer. */
final class Overflow extends ArrowbicException {
  private static final long serialVersionUID = 1;

  private Overflow(String message) {
    super(message);
  }

  static void check(long count, long limit, String what) {
    if (count > limit) {
      throw new Overflow(
          String.format(
              Locale.ROOT,
              "One batch of this column's type holds at most %,d %s.\n"
                  + "Use a wider type for the column, or smaller values or batches.",
              limit,
              what));
    }
  }
}
