package io.arrowbic.internal.kernel;

import java.util.Arrays;

/** Where the values of some rows lie in a view that is not encoded. */
public final class Cells {
  /** The position of a value that is null, or has a null parent. */
  public static final int NULL = -1;

  private final View view;
  private final int[] positions;

  private Cells(View source, int[] positions) {
    View current = source;
    while (true) {
      if (current.mayHaveNulls()) {
        for (int i = 0; i < positions.length; i++) {
          if (positions[i] != NULL && current.isNull(positions[i])) {
            positions[i] = NULL;
          }
        }
      }
      if (!current.shape().isEncoded()) {
        break;
      }
      for (int i = 0; i < positions.length; i++) {
        positions[i] = positions[i] == NULL ? NULL : current.index(positions[i]);
      }
      current = current.values();
    }
    this.view = current;
    this.positions = positions;
  }

  /** The values at the end of a route that crosses no list, for a range of the root's rows. */
  public static Cells of(View root, int from, int count, Route route) {
    int[] positions = new int[count];
    Arrays.setAll(positions, i -> from + i);
    Cells cells = new Cells(root, positions);
    for (int step : route.steps()) {
      cells = new Cells(cells.view.child(step), positions);
    }
    return cells;
  }

  public View view() {
    return view;
  }

  public int count() {
    return positions.length;
  }

  /** The position of the value of row {@code index}, or {@link #NULL}. */
  public int position(int index) {
    return positions[index];
  }
}
