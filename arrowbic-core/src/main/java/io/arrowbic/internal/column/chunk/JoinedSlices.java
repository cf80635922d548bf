package io.arrowbic.internal.column.chunk;

import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The slices of columns that were each made by adding rows to one end of another. They share this
 * one list, so a loop of joins takes linear time. Each column is a range of it, all ranges overlap,
 * and a slice is freed when no open column reaches it.
 */
final class JoinedSlices {
  /**
   * A column's part of the list. Its arrays are not written within it for as long as it is open.
   *
   * @param starts the row at which each slice starts, and the last one ends. Only differences
   *     count, so the numbers may overflow
   * @param shift added to a place in the list, it gives the index in the arrays
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Range(Slice[] slices, int[] starts, int shift, int from, int to) {}

  private final NavigableMap<Integer, Integer> openFrom = new TreeMap<>();
  private final NavigableMap<Integer, Integer> openTo = new TreeMap<>();
  private Range all = new Range(new Slice[0], new int[1], 0, 0, 0);

  /** A first range, or a longer one; null if another column has been joined to that end already. */
  synchronized @Nullable Range extend(
      @Nullable Range given, List<Slice> before, List<Slice> after) {
    Range range = given == null ? all : given;
    if ((!before.isEmpty() && range.from != all.from) || (!after.isEmpty() && range.to != all.to)) {
      return null;
    }
    makeRoom(before.size(), after.size());
    int from = all.from + all.shift;
    int to = all.to + all.shift;
    for (int i = before.size() - 1; i >= 0; i--, from--) {
      all.slices[from - 1] = retained(before.get(i));
      all.starts[from - 1] = all.starts[from] - before.get(i).length();
    }
    for (Slice slice : after) {
      all.slices[to] = retained(slice);
      all.starts[to + 1] = all.starts[to] + slice.length();
      to++;
    }
    all = within(from - all.shift, to - all.shift);
    Range longer = within(range.from - before.size(), range.to + after.size());
    openFrom.merge(longer.from, 1, Integer::sum);
    openTo.merge(longer.to, 1, Integer::sum);
    return longer;
  }

  private static Slice retained(Slice slice) {
    slice.chunk().retain();
    return slice;
  }

  private Range within(int from, int to) {
    return new Range(all.slices, all.starts, all.shift, from, to);
  }

  private void makeRoom(int before, int after) {
    if (all.from + all.shift >= before && all.slices.length - (all.to + all.shift) >= after) {
      return;
    }
    int count = all.to - all.from;
    int spare = (count + before + after) / 2;
    int first = spare + before;
    Range moved =
        new Range(
            new Slice[first + count + after + spare],
            new int[first + count + after + spare + 1],
            first - all.from,
            all.from,
            all.to);
    System.arraycopy(all.slices, all.from + all.shift, moved.slices, first, count);
    System.arraycopy(all.starts, all.from + all.shift, moved.starts, first, count + 1);
    all = moved;
  }

  /** Ends a range that {@link #extend} gave. */
  synchronized void release(Range range) {
    openFrom.computeIfPresent(range.from, (place, count) -> count == 1 ? null : count - 1);
    openTo.computeIfPresent(range.to, (place, count) -> count == 1 ? null : count - 1);
    Range kept =
        openFrom.isEmpty() ? within(all.to, all.to) : within(openFrom.firstKey(), openTo.lastKey());
    free(all.from, kept.from);
    free(kept.to, all.to);
    all = kept;
  }

  private void free(int from, int to) {
    for (int place = from; place < to; place++) {
      all.slices[place + all.shift].chunk().close();
    }
  }
}
