package io.arrowbic.internal.column.copy;

import io.arrowbic.codec.BufferReader;
import io.arrowbic.codec.BufferWriter;
import io.arrowbic.codec.Buffers;
import io.arrowbic.codec.Chunk;
import io.arrowbic.internal.column.chunk.ChunkValidator;
import io.arrowbic.internal.column.chunk.ChunkView;
import io.arrowbic.internal.column.chunk.Memory;
import io.arrowbic.internal.column.chunk.Slice;
import io.arrowbic.internal.column.field.Shape;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.types.pojo.Field;

/**
 * Makes a chunk of some rows of another. It shares their values, and copies only bits and offsets.
 */
final class SharedRange {
  private final Buffers held;
  private final Memory memory;

  private SharedRange(Buffers held, Memory memory) {
    this.held = held;
    this.memory = memory;
  }

  static Chunk of(Field field, Slice slice, Memory memory) {
    try (Buffers held = memory.newBuffers()) {
      return held.take(
          new SharedRange(held, memory)
              .rows(new ChunkView(field, slice.chunk()), slice.from(), slice.to()));
    }
  }

  /** The result is lent by {@link #held}. */
  private Chunk rows(ChunkView view, int from, int to) {
    Chunk chunk = view.chunk();
    Shape shape = view.shape();
    int count = to - from;
    if (count == chunk.length()) {
      return chunk;
    }
    List<ArrowBuf> buffers = new ArrayList<>();
    List<Chunk> children = new ArrayList<>();
    switch (shape) {
      case BITS -> buffers.add(bits(view.buffer(0), from, count));
      case FIXED, DICTIONARY ->
          buffers.add(
              chunk
                  .buffers()
                  .get(0)
                  .slice((long) from * view.width(), (long) count * view.width()));
      case BYTES -> {
        buffers.add(offsets(view, from, to));
        buffers.add(
            chunk.buffers().get(1).slice(view.start(from), view.start(to) - view.start(from)));
      }
      case LIST, FIXED_LIST -> {
        if (shape == Shape.LIST) {
          buffers.add(offsets(view, from, to));
        }
        children.add(rows(view.child(0), (int) view.start(from), (int) view.start(to)));
      }
      case STRUCT -> {
        for (int i = 0; i < chunk.children().size(); i++) {
          children.add(rows(view.child(i), from, to));
        }
      }
      default -> {
        return held.hold(Chunks.copy(view.field(), new Slice(chunk, from, to), memory));
      }
    }
    ArrowBuf own = chunk.validity();
    ArrowBuf validity =
        own == null || chunk.nullCount() == 0 ? null : bits(new BufferReader(own), from, count);
    int nulls = validity == null ? 0 : ChunkValidator.countNulls(validity, count);
    if (validity != null && nulls > 0) {
      validity.getReferenceManager().retain();
    }
    buffers.forEach(buffer -> buffer.getReferenceManager().retain());
    children.forEach(Chunk::retain);
    Chunk dictionary = chunk.dictionary();
    return held.hold(
        new Chunk(
            count,
            nulls,
            nulls > 0 ? validity : null,
            buffers,
            children,
            dictionary == null ? null : dictionary.retain()));
  }

  private ArrowBuf bits(BufferReader in, int from, int count) {
    BufferWriter out = held.newWriter();
    int shift = from & 7;
    for (long done = 0; done < count; done += Long.SIZE) {
      long at = (from + done) >> 3;
      long word =
          ChunkView.word(in, at) >>> shift
              | (ChunkView.word(in, at + Long.BYTES) << 1) << (63 - shift);
      out.putLong(count - done < Long.SIZE ? word & ((1L << (count - done)) - 1) : word);
    }
    return finished(out);
  }

  private ArrowBuf offsets(ChunkView view, int from, int to) {
    BufferWriter out = held.newWriter();
    out.expect((to - from + 1L) * view.width());
    LeafGather.putOffsets(view, from, to + 1, -view.start(from), view.width(), out);
    return finished(out);
  }

  private ArrowBuf finished(BufferWriter out) {
    return held.finish(0, null, List.of(out), List.of()).buffers().get(0);
  }
}
