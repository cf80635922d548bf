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

/** Stands for a file whose values are not needed, or that has no bytes at all. */
record Outline(Schema schema, long rowCount) implements OpenInput, BatchSource {
  private static final Pattern OUR_PART = Pattern.compile("part-\\d{5,}-\\p{XDigit}{16}\\.\\w+");

  /**
   * Opens a file of a directory. Hive and Spark leave files of no bytes, and read them as no rows.
   * Ours are never empty, so such a one has lost its rows.
   */
  static OpenInput openListed(Path file, FileBytes bytes, Function<FileBytes, OpenInput> format) {
    return bytes.size() == 0 && !OUR_PART.matcher(Store.name(file)).matches()
        ? new Outline(new Schema(List.of()), 0)
        : format.apply(bytes);
  }

  @Override
  public BatchSource scan(Projection projection, Predicate<Bounds> mayMatch) {
    return this;
  }

  @Override
  public Summary summary(BiFunction<Field, Object, @Nullable Object> bounds) {
    return new Summary(schema, 0, rowCount, List.of());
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
