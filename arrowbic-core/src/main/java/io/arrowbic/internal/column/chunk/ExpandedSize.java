package io.arrowbic.internal.column.chunk;

import io.arrowbic.codec.Chunk;
import io.arrowbic.internal.column.field.Shape;
import org.apache.arrow.vector.types.pojo.Field;

/**
 * How many bytes rows take once they are decoded. Where rows may share a value, as through a
 * dictionary, the size of their chunk says nothing about that.
 */
public final class ExpandedSize {
  private ExpandedSize() {}

  /** Whether rows of this Field may share a value, at any depth. */
  public static boolean mayExceedStored(Field field) {
    boolean shares =
        switch (Shape.of(field)) {
          case DICTIONARY, RUN_END, BYTES_VIEW, LIST_VIEW, UNION -> true;
          default -> false;
        };
    for (int i = 0; !shares && i < field.getChildren().size(); i++) {
      shares = mayExceedStored(field.getChildren().get(i));
    }
    return shares;
  }

  /**
   * A quick upper bound on the bytes of all rows. Where there is none, it is a number larger than
   * any memory.
   */
  public static double atMost(ChunkView view) {
    Chunk chunk = view.chunk();
    if (!mayExceedStored(view.field())) {
      return (double) chunk.byteSize();
    }
    return switch (view.shape()) {
      case STRUCT, LIST, FIXED_LIST -> {
        double bytes = chunk.length();
        for (int i = 0; i < chunk.children().size(); i++) {
          bytes += atMost(view.child(i));
        }
        yield bytes;
      }
      case DICTIONARY -> chunk.length() * longest(view.values(), chunk.length());
      default -> Float.MAX_VALUE;
    };
  }

  /** Looking at each entry pays only where there are not many more of those than rows. */
  private static double longest(ChunkView entries, int rows) {
    if (entries.shape() == Shape.FIXED) {
      return entries.width();
    } else if (entries.shape() != Shape.BYTES || entries.chunk().length() / 4 > rows) {
      return Float.MAX_VALUE;
    }
    long longest = 0;
    for (int i = 0; i < entries.chunk().length(); i++) {
      longest = Math.max(longest, entries.size(i));
    }
    return (double) longest + entries.width();
  }

  /**
   * Where a run of rows ends that starts at {@code from} and fits a budget. It has at least one
   * row, and none from {@code to} on.
   */
  public static int endWithin(ChunkView view, int from, int to, long budget) {
    int end = from + 1;
    long left = budget - of(view, from, end, budget);
    // Growing steps keep the work in proportion to the rows that fit, however many follow.
    while (end < to) {
      int next = end + Math.min(end - from, to - end);
      left -= of(view, end, next, left);
      if (left < 0) {
        break;
      }
      end = next;
    }
    return end;
  }

  /** The bytes of some rows; if that is past the limit, any number that is too. */
  public static long of(ChunkView view, int from, int to, long limit) {
    boolean isLeaf =
        view.shape() == Shape.FIXED || view.shape() == Shape.BITS || view.shape() == Shape.BYTES;
    if (isLeaf || view.chunk().validity() == null || view.chunk().nullCount() == 0) {
      return ofValid(view, from, to, limit);
    }
    // The index or offsets of a null row may be invalid, so only runs of valid rows are measured.
    long bytes = 0;
    for (int start = from; start < to && bytes <= limit; start++) {
      int end = start;
      while (end < to && !view.isMarkedNull(end)) {
        end++;
      }
      bytes += ofValid(view, start, end, limit - bytes);
      start = end;
    }
    return bytes;
  }

  private static long ofValid(ChunkView view, int from, int to, long limit) {
    long rows = (long) to - from;
    if (rows == 0) {
      return 0;
    }
    return switch (view.shape()) {
      case NULL, BITS -> rows;
      case FIXED -> rows * view.width();
      case BYTES -> rows * view.width() + view.start(to) - view.start(from);
      case LIST, FIXED_LIST ->
          rows + of(view.child(0), (int) view.start(from), (int) view.start(to), limit);
      case STRUCT -> {
        long bytes = 0;
        for (int i = 0; i < view.chunk().children().size() && bytes <= limit; i++) {
          bytes += of(view.child(i), from, to, limit - bytes);
        }
        yield bytes;
      }
      case DICTIONARY, RUN_END, BYTES_VIEW, LIST_VIEW, UNION -> {
        long bytes = 0;
        for (int row = from; row < to && bytes <= limit; row++) {
          bytes += ofShared(view, row, limit - bytes);
        }
        yield bytes;
      }
    };
  }

  private static long ofShared(ChunkView view, int row, long limit) {
    return switch (view.shape()) {
      case BYTES_VIEW -> Integer.BYTES + view.size(row);
      case LIST_VIEW -> {
        long start = view.start(row);
        yield 1 + of(view.child(0), (int) start, (int) (start + view.size(row)), limit);
      }
      case UNION -> ofOne(view.child(view.member(row)), view.memberRow(row), limit);
      default -> ofOne(view.values(), view.index(row), limit);
    };
  }

  private static long ofOne(ChunkView view, int row, long limit) {
    return view.isMarkedNull(row) ? 1 : ofValid(view, row, row + 1, limit);
  }
}
