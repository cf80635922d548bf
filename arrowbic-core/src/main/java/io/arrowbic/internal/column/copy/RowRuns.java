package io.arrowbic.internal.column.copy;

import io.arrowbic.internal.column.chunk.ChunkView;
import io.arrowbic.internal.column.field.Shape;
import io.arrowbic.internal.util.Lazy;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows to copy, in order, as runs of consecutive rows from a table of sources. */
final class RowRuns {
  /** The source of rows that have no value: null where a Field allows it, else a placeholder. */
  static final int ABSENT = -1;

  /** The source of rows that are null whatever the Field says. */
  static final int NULL = -2;

  private static final int LONG_RUN = 8;

  private final SourceViews sources;
  private int[] source;
  private int[] from;
  // Where each run starts in the output, and after the last one the number of rows.
  private int[] position;
  private int runs;
  private boolean hasGaps;
  // The columns of a struct have the same runs, and share this.
  private final Lazy<ScatteredRows> scatter;

  /** With no sources yet: {@link #over} gives them. */
  RowRuns(int expectedRuns) {
    this(new SourceViews(List.of()), expectedRuns);
  }

  RowRuns(SourceViews sources, int expectedRuns) {
    this.sources = sources;
    this.source = new int[expectedRuns + 1];
    this.from = new int[expectedRuns + 1];
    this.position = new int[expectedRuns + 2];
    this.scatter = new Lazy<>(() -> new ScatteredRows(this));
  }

  private RowRuns(SourceViews sources, RowRuns other) {
    this.sources = sources;
    this.source = other.source;
    this.from = other.from;
    this.position = other.position;
    this.runs = other.runs;
    this.hasGaps = other.hasGaps;
    this.scatter =
        sources.size() == other.sources.size()
            ? other.scatter
            : new Lazy<>(() -> new ScatteredRows(this));
  }

  static RowRuns of(ChunkView view, int from, int to) {
    RowRuns rows = new RowRuns(new SourceViews(List.of(view)), 1);
    rows.add(0, from, to - from);
    return rows;
  }

  void add(int sourceIndex, int start, int length) {
    if (length == 0) {
      return;
    }
    int count = position[runs];
    ChunkOverflow.check((long) count + length, Integer.MAX_VALUE, "list elements");
    int last = runs - 1;
    if (runs > 0
        && source[last] == sourceIndex
        && (sourceIndex < 0 || from[last] + count - position[last] == start)) {
      position[runs] = count + length;
    } else {
      addRun(sourceIndex, start, length);
    }
  }

  /** Adds a run that is not joined to the last: for rows picked one by one, asking costs more. */
  void addRun(int sourceIndex, int start, int length) {
    if (runs == source.length) {
      grow(2 * runs);
    }
    hasGaps |= sourceIndex < 0;
    source[runs] = sourceIndex;
    from[runs] = start;
    position[runs + 1] = position[runs] + length;
    runs++;
  }

  /** Adds rows of one source. A negative row is a null. */
  void addRows(int sourceIndex, int[] rows, int start, int end) {
    int needed = runs + end - start;
    if (needed > source.length) {
      grow(Math.max(needed, 2 * runs));
    }
    int signs = 0;
    for (int i = start, run = runs, count = position[runs]; i < end; i++, run++) {
      source[run] = rows[i] < 0 ? NULL : sourceIndex;
      from[run] = rows[i];
      position[run + 1] = ++count;
      signs |= rows[i];
    }
    hasGaps |= signs < 0;
    runs = needed;
  }

  private void grow(int capacity) {
    source = Arrays.copyOf(source, capacity);
    from = Arrays.copyOf(from, capacity);
    position = Arrays.copyOf(position, capacity + 1);
  }

  /** The rows one by one, if their runs are short and all sources have this shape. */
  @Nullable ScatteredRows scatter(Shape shape) {
    boolean suits =
        runs > count() / LONG_RUN && count() <= ScatteredRows.MAX_ROWS && sources.allHave(shape);
    return suits ? scatter.get() : null;
  }

  /** False if every row has a source, and no source's bitmap has a null. */
  boolean mayHaveNulls() {
    return hasGaps || sources.hasNulls();
  }

  int count() {
    return position[runs];
  }

  int runs() {
    return runs;
  }

  /** The index of a run's source, or a negative marker if it has none. */
  int source(int run) {
    return source[run];
  }

  ChunkView view(int run) {
    return sources.get(source[run]);
  }

  int from(int run) {
    return from[run];
  }

  int to(int run) {
    return from[run] + length(run);
  }

  int length(int run) {
    return position[run + 1] - position[run];
  }

  int position(int run) {
    return position[run];
  }

  SourceViews sources() {
    return sources;
  }

  /** The same runs over other sources. Nothing more may be added to either. */
  RowRuns over(SourceViews others) {
    return new RowRuns(others, this);
  }

  RowRuns child(int index) {
    return over(sources.child(index));
  }

  /** No rows yet, over other sources. */
  RowRuns empty(SourceViews others) {
    return new RowRuns(others, runs);
  }

  /** The output rows from {@code start} up to {@code end}. */
  RowRuns range(int start, int end) {
    if (start == 0 && end == count()) {
      return this;
    }
    int found = Arrays.binarySearch(position, 0, runs + 1, start);
    RowRuns part = new RowRuns(sources, Math.min(runs, end - start));
    for (int run = found >= 0 ? found : -found - 2; run < runs && position[run] < end; run++) {
      int first = Math.max(start, position[run]);
      part.add(
          source[run], from[run] + first - position[run], Math.min(end, position[run + 1]) - first);
    }
    return part;
  }

  /** The same values, read from behind one level of dictionary or run-end encoding. */
  RowRuns decode() {
    RowRuns out = empty(sources.values());
    for (int run = 0; run < runs; run++) {
      if (source[run] < 0 || !view(run).shape().isEncoded()) {
        out.add(source[run], from[run], length(run));
        continue;
      }
      ChunkView view = view(run);
      for (int row = from[run], end = to(run); row < end; row++) {
        if (view.isMarkedNull(row)) {
          out.add(NULL, 0, 1);
        } else {
          out.add(source[run], view.index(row), 1);
        }
      }
    }
    return out;
  }

  /** The same rows, with those that a bitmap marks as null taken from {@code marker} instead. */
  RowRuns withNullsAs(int marker) {
    if (!mayHaveNulls()) {
      return this;
    }
    RowRuns out = new RowRuns(sources, runs);
    for (int run = 0; run < runs; run++) {
      if (source[run] < 0) {
        out.add(source[run] == NULL ? marker : ABSENT, 0, length(run));
        continue;
      }
      ChunkView view = view(run);
      int start = from[run];
      int end = to(run);
      for (int row = start; row < end && view.chunk().nullCount() > 0; row++) {
        if (view.isMarkedNull(row)) {
          out.add(source[run], start, row - start);
          out.add(marker, 0, 1);
          start = row + 1;
        }
      }
      out.add(source[run], start, end - start);
    }
    return out;
  }
}
