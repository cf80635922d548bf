package io.arrowbic.internal.compute.ops;

import io.arrowbic.error.MappingException;
import io.arrowbic.internal.binding.Binding;
import io.arrowbic.internal.binding.BoundColumn;
import io.arrowbic.internal.binding.SetRepeats;
import io.arrowbic.internal.column.chunk.ColumnData;
import io.arrowbic.internal.failure.Failures;

/** Checks the sets in a column that was put together from other values. */
final class SetCheck {
  private SetCheck() {}

  /** Fails at the first row that the binding could not read. */
  static void check(Binding<?> binding, ColumnData data) {
    if (SetRepeats.mayBeIn(binding, data)) {
      try {
        new BoundColumn<>(binding, data).iterator().forEachRemaining(item -> {});
      } catch (MappingException e) {
        throw Failures.during("write", e.row().orElse(-1), e);
      }
    }
  }
}
