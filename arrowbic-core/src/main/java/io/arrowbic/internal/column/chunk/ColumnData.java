package io.arrowbic.internal.column.chunk;

import static java.util.Objects.requireNonNull;

import io.arrowbic.codec.Chunk;
import io.arrowbic.internal.failure.Failures;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * All rows of a column, with no Java class: a Field and slices of chunks, none of them empty. It is
 * immutable and reference-counted, as a chunk is.
 */
public final class ColumnData implements AutoCloseable {
  private final Field field;
  private final List<Slice> slices;
  private final int[] starts;
  private final int first;
  private final int size;
  private final @Nullable Joined joined;
  private final AtomicInteger references = new AtomicInteger(1);

  private record Joined(JoinedSlices list, JoinedSlices.Range range) {}

  private ColumnData(Field field, List<Slice> slices) {
    this.field = field;
    this.slices = List.copyOf(slices);
    this.starts = new int[slices.size() + 1];
    for (int i = 0; i < slices.size(); i++) {
      starts[i + 1] = starts[i] + slices.get(i).length();
    }
    this.first = 0;
    this.size = starts[slices.size()];
    this.joined = null;
  }

  private ColumnData(Field field, JoinedSlices list, JoinedSlices.Range range) {
    this.field = field;
    this.first = range.from() + range.shift();
    this.slices =
        Collections.unmodifiableList(
            Arrays.asList(range.slices()).subList(first, range.to() + range.shift()));
    this.starts = range.starts();
    this.size = starts[first + slices.size()] - starts[first];
    this.joined = new Joined(list, range);
  }

  /**
   * The rows of two columns of one layout, with no copy. If the one with more slices came from a
   * join too, the time depends only on the other.
   */
  public static ColumnData join(Field field, ColumnData head, ColumnData tail) {
    checkSize((long) head.size + tail.size);
    boolean appends = head.slices.size() >= tail.slices.size();
    Joined longer = appends ? head.joined : tail.joined;
    JoinedSlices.Range range =
        longer == null
            ? null
            : longer.list.extend(
                longer.range, appends ? List.of() : head.slices, appends ? tail.slices : List.of());
    if (longer != null && range != null) {
      return new ColumnData(field, longer.list, range);
    }
    JoinedSlices list = new JoinedSlices();
    return new ColumnData(field, list, requireNonNull(list.extend(null, head.slices, tail.slices)));
  }

  private static void checkSize(long size) {
    if (size > Integer.MAX_VALUE) {
      throw Failures.of(
          "An array holds at most 2,147,483,647 rows", "Stream the items with a reader or writer.");
    }
  }

  public Field field() {
    return field;
  }

  public List<Slice> slices() {
    return slices;
  }

  public int size() {
    return size;
  }

  /** The index of the slice that holds {@code row}. */
  public int sliceOf(int row) {
    int low = 0;
    for (int high = slices.size(); low < high; ) {
      int middle = (low + high + 1) >>> 1;
      if (startOf(middle) <= row) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  /** The row at which slice {@code index} starts. */
  public int startOf(int index) {
    return starts[first + index] - starts[first];
  }

  /** A range of rows, with no copy. */
  public ColumnData slice(int from, int to) {
    try (Builder out = new Builder()) {
      for (int i = sliceOf(from); i < slices.size() && startOf(i) < to; i++) {
        Slice slice = slices.get(i);
        int shift = slice.from() - startOf(i);
        out.share(
            new Slice(
                slice.chunk(),
                Math.max(from, startOf(i)) + shift,
                Math.min(to, startOf(i + 1)) + shift));
      }
      return out.build(field);
    }
  }

  /** The same chunks under a Field of the same layout. */
  public ColumnData withField(Field other) {
    try (Builder out = new Builder()) {
      slices.forEach(out::share);
      return out.build(other);
    }
  }

  /** Adds a reference, or throws {@code IllegalStateException} if the last one is gone. */
  public ColumnData retain() {
    for (int count = references.get(); count > 0; count = references.get()) {
      if (references.compareAndSet(count, count + 1)) {
        return this;
      }
    }
    throw new IllegalStateException("The array is closed");
  }

  @Override
  public void close() {
    if (references.decrementAndGet() != 0) {
      return;
    }
    if (joined != null) {
      joined.list.release(joined.range);
    } else {
      slices.forEach(slice -> slice.chunk().close());
    }
  }

  /** Gathers slices, and frees them if it is closed before {@link #build}. */
  public static final class Builder implements AutoCloseable {
    private final List<Slice> slices = new ArrayList<>();
    private long size;

    /** Appends a chunk, and takes over the caller's reference. */
    public void add(Chunk chunk) {
      try (chunk) {
        share(Slice.of(chunk));
      }
    }

    /** Appends rows of a chunk that the caller keeps. */
    public void share(Slice slice) {
      size += slice.length();
      checkSize(size);
      if (slice.length() > 0) {
        slice.chunk().retain();
        slices.add(slice);
      }
    }

    public ColumnData build(Field field) {
      ColumnData data = new ColumnData(field, slices);
      slices.clear();
      return data;
    }

    @Override
    public void close() {
      slices.forEach(slice -> slice.chunk().close());
      slices.clear();
    }
  }
}
