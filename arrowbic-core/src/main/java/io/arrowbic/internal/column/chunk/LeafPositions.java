package io.arrowbic.internal.column.chunk;

import io.arrowbic.internal.column.field.ColumnRoute;
import org.jspecify.annotations.Nullable;

/** Where the values of some rows lie in a view that is not encoded. */
public final class LeafPositions {
  /** The position of a value that is null, or has a null parent. */
  public static final int NULL = -1;

  private final int from;
  private final int count;
  private ChunkView view;
  // Null while the positions are consecutive, starting at from.
  private int @Nullable [] positions;

  /**
   * The values at the end of a route that crosses no list, for some of the root's rows.
   *
   * @param chosen the first {@code count} of these, counted from {@code from}; null for a range
   */
  public LeafPositions(
      ChunkView root, int from, int count, int @Nullable [] chosen, ColumnRoute route) {
    this.from = from;
    this.count = count;
    this.view = root;
    if (chosen != null) {
      positions = new int[count];
      for (int i = 0; i < count; i++) {
        positions[i] = from + chosen[i];
      }
    }
    resolve();
    for (int step : route.steps()) {
      view = view.child(step);
      resolve();
    }
  }

  private void resolve() {
    if (!view.mayHaveNulls()) {
      return;
    }
    int[] resolved = positions == null ? new int[count] : positions;
    boolean encoded = view.shape().isEncoded();
    if (!encoded && view.shape().hasBitmap() && positions == null) {
      for (int i = 0; i < count; i++) {
        // Nulls may come in any order, so this must not be a branch.
        resolved[i] = (from + i) | (view.bit(from + i) - 1);
      }
    } else {
      for (int i = 0; i < count; i++) {
        int at = position(i);
        // The null of an encoded value is found among the values.
        resolved[i] =
            at == NULL || (encoded ? view.isMarkedNull(at) : view.isNull(at))
                ? NULL
                : encoded ? view.index(at) : at;
      }
    }
    positions = resolved;
    if (encoded) {
      view = view.values();
      resolve();
    }
  }

  public ChunkView view() {
    return view;
  }

  public int count() {
    return count;
  }

  /** Whether no value is null, and each follows the one before it. */
  public boolean isRange() {
    return positions == null;
  }

  /** The position of the value of row {@code index}, or {@link #NULL}. */
  public int position(int index) {
    return positions == null ? from + index : positions[index];
  }
}
