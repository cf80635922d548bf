package io.arrowbic.array;

import io.arrowbic.internal.column.layout.ColumnPath;
import io.arrowbic.internal.compute.expr.Sorter;
import java.util.List;

/**
 * A column to sort by, with its direction. Nulls come last either way, unless asked otherwise.
 * Immutable and thread-safe.
 */
public final class SortKey {
  final Sorter.Key key;

  private SortKey(ColumnPath path, boolean descending, boolean nullsFirst) {
    this.key = new Sorter.Key(path, descending, nullsFirst);
  }

  /** Returns the key that puts the least values of the column at a dotted path first. */
  public static SortKey ascending(String path) {
    return new SortKey(ColumnPath.dotted(path), false, false);
  }

  /** Returns an ascending key by a path's names. No names mean the item itself. */
  public static SortKey ascending(List<String> path) {
    return new SortKey(ColumnPath.of(path), false, false);
  }

  /** Returns the key that puts the greatest values of the column at a dotted path first. */
  public static SortKey descending(String path) {
    return new SortKey(ColumnPath.dotted(path), true, false);
  }

  /** Returns a descending key by a path's names. No names mean the item itself. */
  public static SortKey descending(List<String> path) {
    return new SortKey(ColumnPath.of(path), true, false);
  }

  /** Returns this key with nulls before all values. */
  public SortKey nullsFirst() {
    return new SortKey(key.path(), key.descending(), true);
  }
}
