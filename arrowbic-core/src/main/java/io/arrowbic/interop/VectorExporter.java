package io.arrowbic.interop;

import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.codec.Chunk;
import io.arrowbic.internal.binding.BoundColumn;
import io.arrowbic.internal.column.chunk.ColumnData;
import io.arrowbic.internal.column.chunk.Memory;
import io.arrowbic.internal.column.copy.Chunks;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.column.field.Layouts;
import io.arrowbic.internal.column.layout.Cast;
import io.arrowbic.internal.column.layout.ItemLayout;
import io.arrowbic.internal.util.Facades;
import io.arrowbic.internal.vectors.Vectors;
import io.arrowbic.io.ItemReader;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider.MapDictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;

/** Gives items to other code as vectors in its allocator, which share the array's memory. */
record VectorExporter(Memory memory, BufferAllocator allocator) {
  VectorSchemaRoot toRoot(ArrowbicArray<?> array) {
    try (BoundColumn<?> column = Facades.open(array).acquire()) {
      ColumnData data = column.data();
      ItemLayout layout = layout(withoutDictionaries(data.field()), data);
      try (Chunk items = inOnePiece(data, layout.item());
          Chunk batch = layout.batch(items)) {
        return Vectors.toRoot(
            layout.schema(Map.of()), batch, new MapDictionaryProvider(), allocator);
      }
    }
  }

  FieldVector toVector(ArrowbicArray<?> array) {
    try (BoundColumn<?> column = Facades.open(array).acquire()) {
      ColumnData data = column.data();
      Field field = withoutDictionaries(data.field());
      try (Chunk items = inOnePiece(data, field)) {
        return Vectors.toVector(field, items, new MapDictionaryProvider(), allocator);
      }
    }
  }

  ArrowReader toReader(ArrowbicArray<?> array) {
    try (BoundColumn<?> column = Facades.open(array).acquire()) {
      ColumnData data = column.data();
      ItemLayout layout = layout(numbered(data.field(), new AtomicLong()), data);
      return new ArrayBatchReader(layout, Map.of(), data, Collections.emptyIterator(), this);
    }
  }

  ArrowReader toReader(ItemReader<?> reader) {
    Field field = numbered(reader.field(), new AtomicLong());
    ItemLayout layout = ItemLayout.choose(field, reader.itemColumn().orElse(null), false);
    try (ColumnData.Builder builder = new ColumnData.Builder();
        ColumnData none = builder.build(field)) {
      return new ArrayBatchReader(
          layout, reader.metadata(), none, reader.batches().iterator(), this);
    }
  }

  private static ItemLayout layout(Field item, ColumnData data) {
    return ItemLayout.choose(item, null, Chunks.firstNull(data) >= 0);
  }

  private Chunk inOnePiece(ColumnData data, Field target) {
    try (Chunk whole =
        data.slices().size() == 1
            ? Chunks.whole(data.field(), data.slices().get(0), memory)
            : Chunks.concat(data.field(), data.slices(), memory)) {
      return Cast.inForm(data.field(), target, whole, memory);
    }
  }

  /** A root or a vector has no place for a dictionary. */
  private static Field withoutDictionaries(Field field) {
    Field level = field.getDictionary() == null ? field : Layouts.values(field);
    return Fields.withChildren(
        level, level.getChildren().stream().map(VectorExporter::withoutDictionaries).toList());
  }

  /** Columns from different sources may have one dictionary id, and different dictionaries. */
  private static Field numbered(Field field, AtomicLong next) {
    DictionaryEncoding given = field.getDictionary();
    DictionaryEncoding own =
        given == null
            ? null
            : new DictionaryEncoding(
                next.getAndIncrement(), given.isOrdered(), given.getIndexType());
    return Fields.withChildren(
        Fields.withDictionary(field, own),
        field.getChildren().stream().map(child -> numbered(child, next)).toList());
  }
}
