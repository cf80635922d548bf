package io.arrowbic.internal.compute.ops;

import io.arrowbic.codec.Chunk;
import io.arrowbic.internal.column.chunk.ChunkView;
import io.arrowbic.internal.column.chunk.ColumnData;
import io.arrowbic.internal.column.chunk.Memory;
import io.arrowbic.internal.column.chunk.Slice;
import io.arrowbic.internal.column.copy.Chunks;
import io.arrowbic.internal.column.field.ColumnRoute;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.column.field.Layouts;
import io.arrowbic.internal.column.field.Shape;
import io.arrowbic.internal.column.layout.RecordFields;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/**
 * Goes down a route, changes the column at its end, and builds the levels above it again.
 *
 * @param structs what becomes of each struct on the way
 */
record RouteRewriter(ColumnRoute route, Structs structs, Memory memory) {
  /** The member that stands for a struct's child in {@link Structs#WRAP}. */
  static final String WRAPPED = "value";

  /** What becomes of a struct above the leaf. Unless it is kept, a map becomes a list. */
  enum Structs {
    /** It keeps its other members. */
    KEEP,
    /** It stays only for its nulls, around the one member. */
    WRAP,
    /** It goes, and its nulls pass to the member. */
    DROP
  }

  /** The change at the end of the route. */
  interface Change {
    /**
     * Makes a chunk of the same length.
     *
     * @param leaf lent; null wherever a parent is, and with no element that no row holds
     * @param rowOf the row of the whole input that a position in {@code leaf} belongs to
     */
    Chunk apply(Chunk leaf, IntToLongFunction rowOf);
  }

  /** The root's Field, once the leaf's is this one. */
  Field field(Field leaf) {
    Field result = structs == Structs.KEEP ? leaf : Fields.withNullable(leaf, true);
    for (int level = route.steps().size() - 1; level >= 0; level--) {
      Field parent = Layouts.decoded(route.fields().get(level));
      if (structs == Structs.KEEP) {
        result = RecordFields.with(parent, replaced(parent.getChildren(), level, result));
      } else if (Shape.of(parent).isList()) {
        ArrowType type =
            parent.getType() instanceof ArrowType.Map ? ArrowType.List.INSTANCE : parent.getType();
        result = Fields.nullable(result.getName(), type, Fields.withName(result, "item"));
      } else if (wraps(level)) {
        result = Fields.struct(result.getName(), List.of(Fields.withName(result, WRAPPED)));
      }
    }
    return result;
  }

  /** Whether the struct at this level stays as a wrapper. A map's entry is never null. */
  boolean wraps(int level) {
    return structs == Structs.WRAP && !isEntries(level);
  }

  private boolean isEntries(int level) {
    return level > 0
        && Layouts.decoded(route.fields().get(level - 1)).getType() instanceof ArrowType.Map;
  }

  /** Applies a change to each slice of a column whose first row has the given number. */
  ColumnData apply(ColumnData data, long firstRow, Field leaf, Change change) {
    try (ColumnData.Builder out = new ColumnData.Builder()) {
      for (int i = 0; i < data.slices().size(); i++) {
        try (Chunk chunk = Chunks.whole(data.field(), data.slices().get(i), memory)) {
          out.add(apply(chunk, firstRow + data.startOf(i), change));
        }
      }
      return out.build(field(leaf));
    }
  }

  /** Lends the changed rows to {@code output}, cut for a change that adds some bytes to each. */
  void inPieces(
      ColumnData data,
      long firstRow,
      Field leaf,
      Change change,
      long rowBytes,
      Consumer<ColumnData> output) {
    long step = Math.max(1, memory.chunkBytes() / (rowBytes + 1));
    for (int from = 0; from < data.size(); ) {
      int to = (int) Math.min(from + step, data.startOf(data.sliceOf(from) + 1));
      try (ColumnData rows = data.slice(from, to);
          ColumnData piece = apply(rows, firstRow + from, leaf, change)) {
        output.accept(piece);
      }
      from = to;
    }
  }

  Chunk apply(Chunk root, long firstRow, Change change) {
    return descend(0, root, position -> firstRow + position, change);
  }

  private Chunk descend(int level, Chunk chunk, IntToLongFunction rowOf, Change change) {
    if (level == route.steps().size()) {
      return change.apply(chunk, rowOf);
    }
    Field stored = route.fields().get(level);
    Field field = Layouts.decoded(stored);
    if (Shape.of(stored) == Shape.STRUCT) {
      return struct(level, field, chunk, rowOf, change);
    }
    // A copy holds exactly the elements of its rows, in order.
    try (Chunk tidy = Chunks.copy(stored, field, Slice.of(chunk), memory)) {
      if (Shape.of(field) == Shape.STRUCT) {
        return struct(level, field, tidy, rowOf, change);
      }
      ChunkView list = new ChunkView(field, tidy);
      IntToLongFunction owner = element -> rowOf.applyAsLong(ownerOf(list, element));
      return tidy.withChildren(List.of(descend(level + 1, tidy.children().get(0), owner, change)));
    }
  }

  private Chunk struct(
      int level, Field field, Chunk chunk, IntToLongFunction rowOf, Change change) {
    int index = route.steps().get(level);
    Chunk changed;
    try (Chunk child = Chunks.child(field, chunk, index, memory)) {
      changed = descend(level + 1, child, rowOf, change);
    }
    if (structs != Structs.KEEP) {
      return wraps(level) ? chunk.withChildren(List.of(changed)) : changed;
    }
    try (changed) {
      List<Chunk> children = replaced(chunk.children(), level, changed);
      children.forEach(Chunk::retain);
      return chunk.withChildren(children);
    }
  }

  private <T> List<T> replaced(List<T> children, int level, T child) {
    List<T> all = new ArrayList<>(children);
    all.set(route.steps().get(level), child);
    return all;
  }

  /** The row of a tidy list that holds an element. Only errors ask, so it may be slow. */
  static int ownerOf(ChunkView list, int element) {
    int row = 0;
    while (list.start(row) + list.size(row) <= element) {
      row++;
    }
    return row;
  }
}
