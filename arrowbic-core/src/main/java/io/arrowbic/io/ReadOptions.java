package io.arrowbic.io;

import io.arrowbic.series.Series;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is read, and within which limits. Immutable and thread-safe: start from {@link #DEFAULTS}.
 *
 * <pre>{@code
 * ReadOptions dear = ReadOptions.DEFAULTS.withFilter(col("price").gt(100));
 * try (ItemReader<Trade> reader = parquet.with(dear).reader(path, Trade.class)) {
 *   reader.forEach(System.out::println);
 * }
 * }</pre>
 */
public final class ReadOptions {
  /** All rows and columns, in the batches that the file has, within {@link Limits#DEFAULTS}. */
  public static final ReadOptions DEFAULTS = new ReadOptions(Limits.DEFAULTS, null, List.of(), 0);

  private final Limits limits;
  private final @Nullable Series filter;
  private final List<List<String>> columns;
  private final int batchRows;

  private ReadOptions(
      Limits limits, @Nullable Series filter, List<List<String>> columns, int batchRows) {
    this.limits = limits;
    this.filter = filter;
    this.columns = columns;
    this.batchRows = batchRows;
  }

  /** Returns these options with other limits on what a file may ask of the reader. */
  public ReadOptions withLimits(Limits limits) {
    return new ReadOptions(Objects.requireNonNull(limits, "limits"), filter, columns, batchRows);
  }

  /**
   * Keeps only the rows where a series is true, as {@code ArrowbicArray.filter} does. Partitions
   * and Parquet pages that can hold no such row are not read.
   *
   * @param filter a series over the class's columns, or any others that the input has
   */
  public ReadOptions withFilter(Series filter) {
    return new ReadOptions(limits, Objects.requireNonNull(filter, "filter"), columns, batchRows);
  }

  /**
   * Reads only the columns at some dotted paths of stored names, such as {@code address.city}. They
   * keep their nesting, as with an array's {@code select}.
   *
   * @throws IllegalArgumentException if there is no path
   */
  public ReadOptions withColumns(String... paths) {
    return withColumns(Stream.of(paths).map(path -> List.of(path.split("\\.", -1))).toList());
  }

  /** As {@link #withColumns(String...)}, for names that may hold dots. No path may be empty. */
  public ReadOptions withColumns(List<List<String>> paths) {
    if (paths.isEmpty() || paths.stream().anyMatch(List::isEmpty)) {
      throw new IllegalArgumentException("Give at least one path, of at least one name");
    }
    return new ReadOptions(limits, filter, paths.stream().map(List::copyOf).toList(), batchRows);
  }

  /**
   * Returns these options with the most rows in each of {@link ItemReader#batches}.
   *
   * @throws IllegalArgumentException if it is not positive
   */
  public ReadOptions withBatchRows(int batchRows) {
    if (batchRows < 1) {
      throw new IllegalArgumentException("A batch has at least one row, not " + batchRows);
    }
    return new ReadOptions(limits, filter, columns, batchRows);
  }

  /** Returns the limits. */
  public Limits limits() {
    return limits;
  }

  /** Returns the filter, if there is one. */
  public Optional<Series> filter() {
    return Optional.ofNullable(filter);
  }

  /** Returns the paths of the columns to read; none if all are read. */
  public List<List<String>> columns() {
    return columns;
  }

  /** Returns the most rows in a batch, if that was set. */
  public OptionalInt batchRows() {
    return batchRows == 0 ? OptionalInt.empty() : OptionalInt.of(batchRows);
  }
}
