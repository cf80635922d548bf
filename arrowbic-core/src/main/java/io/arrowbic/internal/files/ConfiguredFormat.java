package io.arrowbic.internal.files;

import static java.util.Objects.requireNonNull;

import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.bytes.FileBytes;
import io.arrowbic.internal.codec.Binder;
import io.arrowbic.internal.codec.Binding;
import io.arrowbic.internal.codec.BoundColumn;
import io.arrowbic.internal.column.BatchSink;
import io.arrowbic.internal.column.Chunks;
import io.arrowbic.internal.column.ColumnData;
import io.arrowbic.internal.column.Failures;
import io.arrowbic.internal.column.Fields;
import io.arrowbic.internal.column.Memory;
import io.arrowbic.internal.column.RecordFields;
import io.arrowbic.internal.compute.Expr;
import io.arrowbic.internal.mapping.ArrayFactory;
import io.arrowbic.internal.util.Facades;
import io.arrowbic.internal.util.MemoryAdvice;
import io.arrowbic.io.ItemReader;
import io.arrowbic.io.ItemWriter;
import io.arrowbic.io.ReadOptions;
import io.arrowbic.io.WriteMode;
import io.arrowbic.io.WriteOptions;
import io.arrowbic.value.ItemType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/** One format with its options: all that the public calls do. A null type means no class. */
public record ConfiguredFormat(
    Binder binder, FormatEngine format, ReadOptions reading, WriteOptions writing) {
  public static ConfiguredFormat of(Binder binder, FormatEngine format) {
    return new ConfiguredFormat(binder, format, ReadOptions.DEFAULTS, WriteOptions.DEFAULTS);
  }

  public ConfiguredFormat with(ReadOptions options) {
    return new ConfiguredFormat(
        binder, format, Objects.requireNonNull(options, "options"), writing);
  }

  public ConfiguredFormat with(WriteOptions options) {
    return new ConfiguredFormat(
        binder, format, reading, Objects.requireNonNull(options, "options"));
  }

  public Memory memory() {
    return binder.memory();
  }

  Function<FileBytes, OpenInput> opener() {
    return format.opener(reading.limits(), memory());
  }

  Optional<Expr> filter() {
    return reading.filter().map(Facades::open);
  }

  /** A file's items in another binding's storage, which the caller closes. */
  static <T> ColumnData cast(BoundColumn<T> items, Binding<T> target) {
    return Failures.reading(requireNonNull(items.origin().file()), () -> items.cast(target));
  }

  public ReadSource source(Path path) {
    return ReadSource.of(path, this);
  }

  public WriteTarget target(Path path) {
    return new WriteTarget(ReadSource.describe(path), true, schema -> sink(path, schema));
  }

  private BatchSink sink(Path path, Schema schema) throws IOException {
    if (writing.mode() == WriteMode.REPLACE_PARTITIONS && writing.partitions().isEmpty()) {
      throw Failures.of(
          "REPLACE_PARTITIONS was chosen with no partition columns",
          "Name them with withPartitions, or choose WriteMode.OVERWRITE to replace all the data.");
    }
    AwsProvider.checkTarget(path);
    boolean exists = Store.of(path).isDirectory(path);
    // A directory that exists is checked as it is listed.
    if (!exists) {
      LoggedTables.checkAround(
          Store.parent(Store.isLocal(path) ? LocalStore.followLinks(path) : path.toAbsolutePath()));
    }
    boolean directory =
        exists || !writing.partitions().isEmpty() || writing.mode() == WriteMode.APPEND;
    boolean mayReplace = writing.mode() != WriteMode.CREATE || !writing.hasMode();
    return directory
        ? new DirectorySink(this, path, schema)
        : new FileSink(this, StagedFile.of(path, mayReplace), schema);
  }

  public <T> ArrowbicArray<T> read(ReadSource source, @Nullable ItemType type) {
    return read(source, type, true);
  }

  /**
   * To be sure of the time unit, every file would have to be opened twice. So it is guessed first.
   */
  private <T> ArrowbicArray<T> read(ReadSource source, @Nullable ItemType type, boolean guess) {
    try (SourceScan<T> input = new SourceScan<>(this, source, type);
        ColumnData.Builder all = new ColumnData.Builder()) {
      Binding<T> own = guess ? input.likelyBinding() : input.binding();
      boolean fits = true;
      for (BoundColumn<T> next; fits && (next = input.next()) != null; ) {
        try (BoundColumn<T> batch = next;
            ColumnData data = cast(batch, own)) {
          data.slices().forEach(all::share);
        } catch (MappingException misfit) {
          if (own.field().equals(input.binding().field())) {
            throw misfit;
          }
          fits = false;
        }
      }
      if (fits) {
        return ArrayFactory.wrap(own, all.build(own.field()));
      }
    } catch (RuntimeException | OutOfMemoryError e) {
      Failures.checkMemory(e, MemoryAdvice.READ, "read", source.name());
      throw e;
    }
    return read(source, type, false);
  }

  public <T> ItemReader<T> reader(ReadSource source, @Nullable ItemType type) {
    try {
      return new GuardedReader<>(new SourceScan<>(this, source, type), source, reading.batchRows());
    } catch (RuntimeException | OutOfMemoryError e) {
      Failures.checkMemory(e, MemoryAdvice.READER, "read", source.name());
      throw e;
    }
  }

  public void write(WriteTarget target, ArrowbicArray<?> array) {
    try (BoundColumn<?> content = Facades.open(array).acquire()) {
      ColumnData data = content.data();
      boolean hasNull = RecordFields.isRecord(data.field()) && Chunks.firstNull(data) >= 0;
      try (ItemSink<?> output = new ItemSink<>(this, target, content.binding(), hasNull)) {
        output.add(data);
        output.finish();
      }
    }
  }

  public <T> void write(WriteTarget target, ItemType type, Iterable<? extends T> items) {
    Objects.requireNonNull(items, "items");
    try (ItemSink<T> output = new ItemSink<>(this, target, binder.declared(type), false)) {
      output.addAll(items);
      output.finish();
    }
  }

  public <T> ItemWriter<T> writer(WriteTarget target, ItemType type) {
    return new GuardedWriter<>(new ItemSink<>(this, target, binder.<T>declared(type), false));
  }

  public ItemWriter<Object> writer(WriteTarget target, Field field) {
    return new GuardedWriter<>(
        new ItemSink<>(this, target, binder.dynamic(Fields.toStorage(field)), false));
  }
}
