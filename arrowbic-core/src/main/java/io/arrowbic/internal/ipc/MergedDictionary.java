package io.arrowbic.internal.ipc;

import io.arrowbic.codec.Chunk;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.column.chunk.ChunkView;
import io.arrowbic.internal.column.chunk.Memory;
import io.arrowbic.internal.column.chunk.Slice;
import io.arrowbic.internal.column.copy.Chunks;
import io.arrowbic.internal.column.copy.Interner;
import io.arrowbic.internal.column.field.Layouts;
import io.arrowbic.internal.failure.Failures;
import io.arrowbic.internal.util.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * The one dictionary that a column has in the file format, which forbids replacing it. Deltas are
 * allowed there, but Polars refuses them. It starts as the first batch's, and new values follow.
 */
final class MergedDictionary implements AutoCloseable {
  /** Past this a value may be stored twice, which the format allows. */
  private static final long MAX_KEY_BYTES = 64 << 20;

  private final Field field;
  private final Field values;
  private final Memory memory;
  private final List<Chunk> parts = new ArrayList<>();
  private final Interner interner = new Interner(MAX_KEY_BYTES);
  private Chunk current;
  private int @Nullable [] translation;

  MergedDictionary(Field field, Chunk first, Memory memory) {
    this.field = field;
    this.values = Layouts.values(field);
    this.memory = memory;
    this.parts.add(first.retain());
    this.current = first.retain();
  }

  Field field() {
    return field;
  }

  /** A new reference to {@code column}'s rows, with indices into the merged dictionary. */
  Chunk translate(Chunk column) {
    Chunk dictionary = Objects.requireNonNull(column.dictionary());
    if (dictionary != current) {
      translation = merge(dictionary);
      current.close();
      current = dictionary.retain();
    }
    int[] table = translation;
    return table == null
        ? DictionaryIndices.withZeroedNulls(field, column, memory)
        : DictionaryIndices.translate(
            new ChunkView(field, column), index -> table[index], dictionary, memory);
  }

  /** All values, as a chunk that the caller closes. */
  Chunk whole() {
    return parts.size() == 1
        ? parts.get(0).retain()
        : Chunks.concat(values, parts.stream().map(Slice::of).toList(), memory);
  }

  /** Adds what is new in a dictionary, and returns where its values are; null if none moved. */
  private int @Nullable [] merge(Chunk dictionary) {
    if (interner.size() == 0) {
      ChunkView first = open(parts.get(0));
      for (int i = 0; i < first.chunk().length(); i++) {
        interner.append(first, i);
      }
    }
    ChunkView view = open(dictionary);
    ArrowType.Int index = field.getDictionary().getIndexType();
    long capacity = Interner.capacity(field);
    List<Slice> added = new ArrayList<>();
    int[] table = new int[dictionary.length()];
    boolean moved = false;
    for (int i = 0; i < table.length; i++) {
      int length = interner.size();
      table[i] = interner.intern(view, i);
      if (table[i] == length) {
        if (length >= capacity) {
          throw refusal("together they have more values than its " + index + " indices can reach");
        }

        added.add(new Slice(dictionary, i, i + 1));
      }
      if (i > 0 && table[i] < table[i - 1] && field.getDictionary().isOrdered()) {
        throw refusal("merging them would change the order of its values");
      }
      moved |= table[i] != i;
    }
    if (!added.isEmpty()) {
      parts.add(Chunks.concat(values, added, memory));
    }
    return moved ? table : null;
  }

  private ChunkView open(Chunk dictionary) {
    DictionaryIndices.requireMergeable(field, dictionary);
    return new ChunkView(values, dictionary);
  }

  private ArrowbicException refusal(String reason) {
    return Failures.of(
        "Column "
            + Printable.value(field.getName())
            + " has several dictionaries, an IPC file holds only one, and "
            + reason,
        "Write an IPC stream, to a path that ends in .arrows.");
  }

  @Override
  public void close() {
    parts.forEach(Chunk::close);
    current.close();
  }
}
