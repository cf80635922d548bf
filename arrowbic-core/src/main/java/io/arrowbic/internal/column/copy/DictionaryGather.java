package io.arrowbic.internal.column.copy;

import io.arrowbic.codec.BufferWriter;
import io.arrowbic.codec.Chunk;
import io.arrowbic.codec.ValidityWriter;
import io.arrowbic.internal.column.chunk.ChunkView;
import io.arrowbic.internal.column.chunk.Memory;
import io.arrowbic.internal.column.field.Layouts;
import io.arrowbic.internal.column.field.Shape;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * The part of {@link Gather} that writes a dictionary-encoded column. Sources that share a
 * dictionary keep it. Otherwise theirs are merged in order, and new values follow.
 */
final class DictionaryGather {
  private final RowRuns entries;
  private final Interner interner = new Interner();
  private final int[] @Nullable [] translations;

  private DictionaryGather(RowRuns rows) {
    this.entries =
        rows.empty(rows.sources().map(view -> isDictionary(view) ? view.values() : view));
    this.translations = new int[rows.sources().size()][];
  }

  static Chunk copy(Gather gather, Field target, RowRuns rows) {
    int width = Shape.width(target);
    gather.spend((long) width * rows.count());
    long capacity = Interner.capacity(target);
    Chunk shared = shared(target, rows);
    DictionaryGather merged = new DictionaryGather(rows);
    if (shared == null && !merged.keepDictionaries(target, rows, capacity)) {
      merged = new DictionaryGather(rows);
    }
    BufferWriter indices = gather.buffers().newWriter();
    ValidityWriter validity = gather.buffers().newValidity();
    for (int run = 0; run < rows.runs(); run++) {
      int source = rows.source(run);
      for (int i = 0; i < rows.length(run); i++) {
        int row = rows.from(run) + i;
        int index = 0;
        if (source < 0 ? Gather.isNull(target, source) : rows.view(run).isNull(row)) {
          validity.setNull(rows.position(run) + i);
        } else if (source >= 0) {
          ChunkView view = rows.view(run);
          index = shared != null ? view.index(row) : merged.translate(source, view, row);
        }
        indices.putInteger(index, width);
      }
    }
    Chunk own = gather.buffers().finish(rows.count(), validity, List.of(indices), List.of());
    if (shared == null && merged.entries.count() == 0 && own.nullCount() < own.length()) {
      // Placeholders point at the first value, so there must be one.
      merged.entries.add(RowRuns.ABSENT, 0, 1);
    }
    ChunkOverflow.check(merged.entries.count(), capacity, "distinct values");
    Chunk dictionary = shared != null ? shared : gather.dictionary(target, merged.entries);
    return gather.buffers().hold(own.withDictionary(dictionary.retain()));
  }

  private static boolean isDictionary(ChunkView view) {
    return view.shape() == Shape.DICTIONARY;
  }

  private static @Nullable Chunk shared(Field target, RowRuns rows) {
    Chunk shared = rows.sources().sharedDictionary();
    return shared != null
            && shared.length() > 0
            && Layouts.same(rows.sources().get(0).field(), target)
        ? shared
        : null;
  }

  /** Starts with every value of the sources' dictionaries; false if that is too many. */
  private boolean keepDictionaries(Field target, RowRuns rows, long capacity) {
    // Merging large dictionaries again for each chunk would take quadratic time.
    long effort = target.getDictionary().isOrdered() ? Long.MAX_VALUE : 4L * Memory.CHUNK_ROWS;
    IdentityHashMap<Chunk, int[]> seen = new IdentityHashMap<>();
    boolean onlyDictionaries = true;
    for (int source = 0; source < translations.length; source++) {
      ChunkView view = rows.sources().get(source);
      if (!isDictionary(view)) {
        onlyDictionaries = false;
        continue;
      }
      ChunkView values = view.values();
      int[] translation = seen.get(values.chunk());
      if (translation == null) {
        effort -= values.chunk().length();
        if (effort < 0) {
          return false;
        }
        translation = new int[values.chunk().length()];
        for (int i = 0; i < translation.length; i++) {
          translation[i] = values.isNull(i) ? 0 : intern(source, values, i);
        }
        seen.put(values.chunk(), translation);
      }
      translations[source] = translation;
    }
    // One row must always fit, even if it brings a new value.
    return entries.count() + (onlyDictionaries ? 0 : 1) <= capacity;
  }

  private int translate(int source, ChunkView view, int row) {
    if (!isDictionary(view)) {
      return intern(source, view, row);
    }
    int[] translation = translations[source];
    return translation != null
        ? translation[view.index(row)]
        : intern(source, view.values(), view.index(row));
  }

  private int intern(int source, ChunkView view, int row) {
    int index = interner.intern(view, row);
    if (index == entries.count()) {
      entries.add(source, row, 1);
    }
    return index;
  }
}
