package io.arrowbic.internal.column.copy;

import io.arrowbic.codec.Chunk;
import io.arrowbic.internal.column.chunk.ChunkView;
import io.arrowbic.internal.column.chunk.ExpandedSize;
import io.arrowbic.internal.column.chunk.Memory;
import io.arrowbic.internal.column.chunk.Slice;
import io.arrowbic.internal.column.field.Layouts;
import org.apache.arrow.vector.types.pojo.Field;

/** Hands out a chunk in pieces, each of which fits a budget once it is decoded. */
public final class ChunkSplitter implements AutoCloseable {
  private final ChunkView view;
  private final Field target;
  private final Memory memory;
  private int position;

  /** Takes over the chunk. The pieces are of {@code target}, any form of its plain layout. */
  public ChunkSplitter(Field field, Chunk chunk, Field target, Memory memory) {
    this.view = new ChunkView(field, chunk);
    this.target = target;
    this.memory = memory;
  }

  /** The rows that are still to come. */
  public int rowsLeft() {
    return view.chunk().length() - position;
  }

  /** The next rows, at least one, which the caller closes. */
  public Chunk next() {
    Field field = view.field();
    int from = position;
    int length = view.chunk().length();
    position =
        ExpandedSize.mayExceedStored(field)
            ? ExpandedSize.endWithin(view, from, length, memory.batchBytes())
            : length;
    Slice slice = new Slice(view.chunk(), from, position);
    return slice.isWhole() && (field.equals(target) || Layouts.same(field, target))
        ? view.chunk().retain()
        : Chunks.copy(field, target, slice, memory);
  }

  @Override
  public void close() {
    view.chunk().close();
  }
}
