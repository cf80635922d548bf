package io.arrowbic.array;

import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a series comes to: the positions of the rows that it has, and its value at each. Immutable
 * and thread-safe.
 */
public final class SeriesValues<V extends @Nullable Object> implements AutoCloseable {
  private final int[] positions;
  private final ArrowbicArray<V> values;

  SeriesValues(int[] positions, ArrowbicArray<V> values) {
    this.positions = positions;
    this.values = values;
  }

  /** Returns the rows' positions in the array that was evaluated, in ascending order. */
  public int[] positions() {
    return positions.clone();
  }

  /** Returns a value for each position. The array closes with this result. */
  public ArrowbicArray<V> values() {
    return values;
  }

  /** Returns the values by position in a new map, which does not depend on this result. */
  public SortedMap<Integer, V> toMap() {
    SortedMap<Integer, V> map = new TreeMap<>();
    values.forEach(value -> map.put(positions[map.size()], value));
    return map;
  }

  /** Frees the values. */
  @Override
  public void close() {
    values.close();
  }
}
