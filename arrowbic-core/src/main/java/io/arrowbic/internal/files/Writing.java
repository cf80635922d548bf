package io.arrowbic.internal.files;

import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.codec.Chunk;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.Internals;
import io.arrowbic.internal.bind.Binding;
import io.arrowbic.internal.bind.ItemEncoder;
import io.arrowbic.internal.data.ColumnData;
import io.arrowbic.internal.data.Fields;
import io.arrowbic.internal.data.Memory;
import io.arrowbic.internal.data.Slice;
import io.arrowbic.internal.io.BatchSink;
import io.arrowbic.internal.io.ItemLayout;
import io.arrowbic.internal.kernel.Slices;
import io.arrowbic.io.WriteOptions;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** One write of items. For one thread. After a failure it can only be closed, which discards it. */
final class Writing<T> implements AutoCloseable {
  private final String name;
  private final Binding<T> binding;
  private final ItemLayout layout;
  private final boolean partitioned;
  private final int batchRows;
  private final BatchSink sink;
  private @Nullable ItemEncoder<T> encoder;
  private long sent;

  Writing(Store store, Target target, Binding<T> binding, boolean hasNull) {
    WriteOptions options = store.writing();
    Field item = binding.field();
    this.name = target.name();
    this.binding = binding;
    this.partitioned = !options.partitions().isEmpty();
    this.layout =
        ItemLayout.choose(item, options.itemColumn().orElse(null), hasNull && !partitioned);
    this.batchRows = options.batchRows().orElse(Memory.CHUNK_ROWS);
    this.sink =
        Failures.writing(name, () -> target.opener().open(layout.schema(options.metadata())));
  }

  void add(@Nullable T item) {
    if (encoder == null) {
      encoder = binding.newEncoder(sent);
    }
    if (item == null && !layout.oneColumn()) {
      throw nullItem(sent + encoder.rows());
    }
    try {
      encoder.add(item);
    } catch (MappingException e) {
      throw e.in(name);
    }
    if (encoder.rows() >= batchRows || encoder.isFullOfBytes()) {
      flush();
    }
  }

  void addAll(Iterable<? extends T> items) {
    if (!addStored(items)) {
      for (T item : items) {
        add(item);
      }
    }
  }

  /** Adds the items with none built, if they are an array of this Field. */
  boolean addStored(Iterable<? extends T> items) {
    Field own = binding.field();
    if (items instanceof ArrowbicArray<?> array
        && Fields.withName(array.field(), own.getName()).equals(own)) {
      try (ColumnData data = Internals.content(array).acquire()) {
        add(data);
      }
      return true;
    }
    return false;
  }

  void add(ColumnData data) {
    flush();
    int firstNull = layout.oneColumn() ? -1 : Slices.firstNull(data);
    if (firstNull >= 0) {
      throw nullItem(sent + firstNull);
    }
    for (Slice slice : data.slices()) {
      send(() -> Slices.whole(data.field(), slice, binding.memory()));
    }
    if (encoder != null) {
      encoder.skipRows(data.size());
    }
  }

  /** Commits the write. */
  void finish() {
    flush();
    Failures.write(name, sink::finish);
  }

  private void flush() {
    if (encoder != null && encoder.rows() > 0) {
      send(encoder::finish);
    }
  }

  private void send(Failures.Work<Chunk> maker) {
    Failures.write(
        name,
        () -> {
          try (Chunk items = maker.run();
              Chunk batch = layout.batch(items)) {
            sink.write(batch);
            sent += batch.length();
          }
        });
  }

  private MappingException nullItem(long row) {
    MappingException failure =
        new MappingException(
            "the item is null, and items that are stored as columns have no place for that",
            partitioned
                ? "Leave null items out: partitions need columns."
                : "Store them in one item column, with WriteOptions.withItemColumn(\"data\").");
    return MappingException.within(binding.label(), failure).during("write", row).in(name);
  }

  @Override
  public void close() {
    if (encoder != null) {
      encoder.close();
    }
    Failures.write(name, sink::close);
  }
}
