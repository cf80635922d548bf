package io.arrowbic.io;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/**
 * What the footers and headers of a file or a directory say. Immutable and thread-safe, with
 * nothing to close.
 */
public interface FileInfo {
  /** Returns the number of rows in all files. */
  long rows();

  /** Returns the data files, in the order in which they are read. */
  List<DataFile> files();

  /**
   * Returns the items' Field: the columns of all files, and those of their partitions. Two things
   * in Parquet only the values can settle, so a read may differ in them: an INT96 is taken to fit
   * in nanoseconds, and an ordered dictionary to keep its order.
   *
   * @throws io.arrowbic.error.ArrowbicException if there is no file, or the files' columns conflict
   */
  Field field();

  /**
   * Returns the same columns as a schema, with the {@link #metadata}.
   *
   * @throws io.arrowbic.error.ArrowbicException as {@link #field} and {@link #metadata} do
   */
  Schema schema();

  /**
   * Returns the metadata that {@link ItemReader#metadata} would.
   *
   * @throws io.arrowbic.error.ArrowbicException if the files' entries cannot be true together
   */
  Map<String, String> metadata();

  /**
   * One file.
   *
   * @param bytes its size
   * @param rowGroups those of a Parquet file; an IPC file has none
   */
  record DataFile(Path path, long bytes, long rows, List<RowGroup> rowGroups) {
    /** Copies the list. */
    public DataFile {
      rowGroups = List.copyOf(rowGroups);
    }
  }

  /**
   * One row group of a Parquet file.
   *
   * @param columns one for each leaf of the schema
   */
  record RowGroup(long rows, List<Column> columns) {
    /** Copies the list. */
    public RowGroup {
      columns = List.copyOf(columns);
    }
  }

  /**
   * One leaf column of a row group. Its statistics are given only where they can be trusted.
   *
   * @param path its names in the file, from the top
   * @param codec Parquet's name for it, such as {@code ZSTD}
   * @param encodings Parquet's names for those of its values and levels
   * @param storedBytes its size in the file
   * @param uncompressedBytes its size before compression
   * @param nulls its number of nulls, those of its parents included
   * @param min no value is less. It is of the class that the column's storage reads as, such as
   *     {@code Instant}
   * @param max no value is greater
   */
  record Column(
      List<String> path,
      String codec,
      List<String> encodings,
      long storedBytes,
      long uncompressedBytes,
      OptionalLong nulls,
      Optional<Object> min,
      Optional<Object> max) {
    /** Copies the lists. */
    public Column {
      path = List.copyOf(path);
      encodings = List.copyOf(encodings);
    }
  }
}
