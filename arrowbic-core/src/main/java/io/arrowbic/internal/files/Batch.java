package io.arrowbic.internal.files;

import io.arrowbic.error.MappingException;
import io.arrowbic.internal.bind.Binding;
import io.arrowbic.internal.data.ColumnData;
import java.util.Iterator;
import java.util.function.IntToLongFunction;

/**
 * Some items as one file stores them.
 *
 * @param rows the place of each in the whole input, counting the rows that a filter dropped
 */
record Batch<T>(Binding<T> binding, ColumnData data, String file, IntToLongFunction rows)
    implements AutoCloseable {
  /** The items, until this is closed. A failure is to be {@link #located}. */
  Iterator<T> iterator() {
    return binding.iterator(data, 0, null);
  }

  /** The items in another binding's storage, which the caller closes. */
  ColumnData conform(Binding<T> target) {
    return Failures.reading(
        file,
        () -> {
          try {
            return binding.conform(data, target, 0);
          } catch (MappingException e) {
            throw located(e);
          }
        });
  }

  Batch<T> slice(int from, int to) {
    return new Batch<>(binding, data.slice(from, to), file, row -> rows.applyAsLong(from + row));
  }

  /** Gives a failure at a row of this batch its file, and its row in the whole input. */
  MappingException located(MappingException failure) {
    failure.row().ifPresent(row -> failure.during("read", rows.applyAsLong((int) row)));
    return failure.in(file);
  }

  @Override
  public void close() {
    data.close();
  }
}
