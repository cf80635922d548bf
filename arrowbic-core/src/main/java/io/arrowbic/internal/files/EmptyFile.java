package io.arrowbic.internal.files;

import io.arrowbic.codec.Chunk;
import io.arrowbic.internal.bytes.FileBytes;
import io.arrowbic.internal.column.BatchSource;
import io.arrowbic.internal.column.Projection;
import io.arrowbic.internal.compute.Bounds;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/** A file of a directory that has no bytes. Hive and Spark leave such files, and read no rows. */
final class EmptyFile implements OpenInput, BatchSource {
  private static final Pattern OUR_PART = Pattern.compile("part-\\d{5,}-\\p{XDigit}{16}\\.\\w+");

  private EmptyFile() {}

  /** Opens a file of a directory. Ours are never empty, so one that is has lost its rows. */
  static OpenInput orElse(Path file, FileBytes bytes, Function<FileBytes, OpenInput> format) {
    return bytes.size() == 0 && !OUR_PART.matcher(Store.name(file)).matches()
        ? new EmptyFile()
        : format.apply(bytes);
  }

  @Override
  public Schema schema() {
    return new Schema(List.of());
  }

  @Override
  public long rowCount() {
    return 0;
  }

  @Override
  public BatchSource scan(Projection projection, Predicate<Bounds> mayMatch) {
    return this;
  }

  @Override
  public Summary summary(BiFunction<Field, Object, @Nullable Object> bounds) {
    return new Summary(schema(), 0, 0, List.of());
  }

  @Override
  public @Nullable Chunk next() {
    return null;
  }

  @Override
  public double progress(long row) {
    return 1;
  }

  @Override
  public void close() {}
}
