package io.arrowbic.internal.files;

import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.binding.Binding;
import io.arrowbic.internal.binding.BoundColumn;
import io.arrowbic.internal.column.chunk.ColumnData;
import io.arrowbic.internal.column.copy.Chunks;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.column.layout.RecordFields;
import io.arrowbic.internal.failure.Failures;
import io.arrowbic.internal.files.format.FormatSettings;
import io.arrowbic.internal.files.read.GuardedReader;
import io.arrowbic.internal.files.read.ReadSource;
import io.arrowbic.internal.files.read.SourceScan;
import io.arrowbic.internal.files.write.GuardedWriter;
import io.arrowbic.internal.files.write.ItemSink;
import io.arrowbic.internal.files.write.WriteTarget;
import io.arrowbic.internal.mapping.ArrayFactory;
import io.arrowbic.internal.util.Facades;
import io.arrowbic.internal.util.MemoryAdvice;
import io.arrowbic.io.ItemReader;
import io.arrowbic.io.ItemWriter;
import io.arrowbic.value.ItemType;
import java.util.Objects;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** The calls on any source or target. A null type means no class. */
public record FileCalls(FormatSettings settings) {
  public <T> ArrowbicArray<T> read(ReadSource source, @Nullable ItemType type) {
    return read(source, type, true);
  }

  /**
   * To be sure of the time unit, every file would have to be opened twice. So the first file's is
   * tried, and the read starts again only if a later file has a time that this unit cannot hold.
   */
  private <T> ArrowbicArray<T> read(ReadSource source, @Nullable ItemType type, boolean guess) {
    try (SourceScan<T> input = new SourceScan<>(settings, source, type);
        ColumnData.Builder all = new ColumnData.Builder()) {
      Binding<T> own = guess ? input.likelyBinding() : input.binding();
      boolean fits = true;
      for (BoundColumn<T> next; fits && (next = input.next()) != null; ) {
        try (BoundColumn<T> batch = next;
            ColumnData data = batch.castInFile(own)) {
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
      return new GuardedReader<>(
          new SourceScan<>(settings, source, type), source, settings.reading().batchRows());
    } catch (RuntimeException | OutOfMemoryError e) {
      Failures.checkMemory(e, MemoryAdvice.READER, "read", source.name());
      throw e;
    }
  }

  public void write(WriteTarget target, ArrowbicArray<?> array) {
    try (BoundColumn<?> content = Facades.open(array).acquire()) {
      ColumnData data = content.data();
      boolean hasNull = RecordFields.isRecord(data.field()) && Chunks.firstNull(data) >= 0;
      try (ItemSink<?> output = new ItemSink<>(settings, target, content.binding(), hasNull)) {
        output.add(data);
        output.finish();
      }
    }
  }

  public <T> void write(WriteTarget target, ItemType type, Iterable<? extends T> items) {
    Objects.requireNonNull(items, "items");
    try (ItemSink<T> output =
        new ItemSink<>(settings, target, settings.binder().forClass(type), false)) {
      output.addAll(items);
      output.finish();
    }
  }

  public <T> ItemWriter<T> writer(WriteTarget target, ItemType type) {
    return new GuardedWriter<>(
        new ItemSink<>(settings, target, settings.binder().<T>forClass(type), false));
  }

  public ItemWriter<Object> writer(WriteTarget target, Field field) {
    return new GuardedWriter<>(
        new ItemSink<>(
            settings, target, settings.binder().forAnyValues(Fields.toStorage(field)), false));
  }
}
