package io.arrowbic.internal.vectors;

import io.arrowbic.codec.Chunk;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.util.Pinned;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.dictionary.DictionaryProvider.MapDictionaryProvider;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.arrow.vector.util.DictionaryUtility;

/**
 * Turns vectors into chunks and back. Both sides share the memory, and each is closed on its own.
 *
 * <p>A chunk survives its vector being closed, cleared, allocated anew or loaded with the next
 * batch. Values that are set in place, or a {@code reset}, show through, as nothing is copied.
 */
public final class Vectors {
  private Vectors() {}

  /** A vector's Field in the form that {@code Fields} describes. */
  public static Field storedField(Field field, DictionaryProvider dictionaries) {
    requireDictionaries(field, dictionaries);
    return Fields.toStorage(
        DictionaryUtility.toMessageFormat(field, dictionaries, new HashSet<>()));
  }

  private static void requireDictionaries(Field field, DictionaryProvider dictionaries) {
    if (field.getDictionary() != null) {
      requireDictionaries(ChunkMaker.values(field, dictionaries).getField(), dictionaries);
    }
    field.getChildren().forEach(child -> requireDictionaries(child, dictionaries));
  }

  /** A vector's rows, not validated, as a chunk that the caller closes. */
  public static Chunk toChunk(
      FieldVector vector, DictionaryProvider dictionaries, BufferAllocator allocator) {
    try (ChunkMaker maker = new ChunkMaker(dictionaries, allocator)) {
      return maker.chunk(vector).retain();
    }
  }

  /** A root's rows, not validated, as a struct chunk that the caller closes. */
  public static Chunk toChunk(
      VectorSchemaRoot root, DictionaryProvider dictionaries, BufferAllocator allocator) {
    try (ChunkMaker maker = new ChunkMaker(dictionaries, allocator)) {
      List<Chunk> columns = root.getFieldVectors().stream().map(maker::chunk).toList();
      columns.forEach(Chunk::retain);
      return Chunk.struct(root.getRowCount(), columns);
    }
  }

  /**
   * A chunk as a plain vector. The caller closes it, and {@code dictionaries}, which receives the
   * values of each dictionary-encoded Field.
   */
  public static FieldVector toVector(
      Field field, Chunk chunk, MapDictionaryProvider dictionaries, BufferAllocator allocator) {
    return Pinned.allocating(() -> new VectorMaker(dictionaries, allocator).vector(field, chunk));
  }

  /** A struct chunk as a root, on the terms of {@link #toVector}. */
  public static VectorSchemaRoot toRoot(
      Schema schema, Chunk batch, MapDictionaryProvider dictionaries, BufferAllocator allocator) {
    List<FieldVector> vectors = new ArrayList<>();
    try {
      for (int i = 0; i < schema.getFields().size(); i++) {
        vectors.add(
            toVector(schema.getFields().get(i), batch.children().get(i), dictionaries, allocator));
      }
      // A list vector renames its child, so the Schema is not taken from the vectors.
      List<Field> fields = schema.getFields().stream().map(VectorMaker::inMemory).toList();
      return new VectorSchemaRoot(
          new Schema(fields, schema.getCustomMetadata()), vectors, batch.length());
    } catch (RuntimeException e) {
      vectors.forEach(FieldVector::close);
      throw e;
    }
  }

  /** Replaces the rows of a root that {@link #toRoot} made for the same Schema. */
  public static void load(
      VectorSchemaRoot root,
      Schema schema,
      Chunk batch,
      MapDictionaryProvider dictionaries,
      BufferAllocator allocator) {
    VectorMaker maker = new VectorMaker(dictionaries, allocator);
    Pinned.allocating(
        () -> {
          for (int i = 0; i < schema.getFields().size(); i++) {
            maker.load(root.getVector(i), schema.getFields().get(i), batch.children().get(i));
          }
          root.setRowCount(batch.length());
          return root;
        });
  }
}
