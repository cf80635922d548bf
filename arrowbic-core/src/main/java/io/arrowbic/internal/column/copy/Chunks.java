package io.arrowbic.internal.column.copy;

import io.arrowbic.codec.BufferReader;
import io.arrowbic.codec.BufferWriter;
import io.arrowbic.codec.Buffers;
import io.arrowbic.codec.Chunk;
import io.arrowbic.internal.column.chunk.ChunkView;
import io.arrowbic.internal.column.chunk.ColumnData;
import io.arrowbic.internal.column.chunk.Memory;
import io.arrowbic.internal.column.chunk.Slice;
import io.arrowbic.internal.column.field.Layouts;
import io.arrowbic.internal.column.field.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Makes single chunks, which the caller closes. It keeps its reference to each argument. */
public final class Chunks {
  private Chunks() {}

  /** A slice as a chunk of its own in the same Field. It shares the values. */
  public static Chunk whole(Field field, Slice slice, Memory memory) {
    return slice.isWhole() ? slice.chunk().retain() : SharedRange.of(field, slice, memory);
  }

  /** A tidy copy in the same Field. */
  public static Chunk copy(Field field, Slice slice, Memory memory) {
    return copy(field, field, slice, memory);
  }

  /** A copy of a slice in any form of its layout, as tidy as the output of a {@link RowCopier}. */
  public static Chunk copy(Field source, Field target, Slice slice, Memory memory) {
    return Gather.chunk(
        target, RowRuns.of(new ChunkView(source, slice.chunk()), slice.from(), slice.to()), memory);
  }

  /** A copy of slices of one Field, end to end, however large. */
  public static Chunk concat(Field field, List<Slice> slices, Memory memory) {
    List<ChunkView> sources = new ArrayList<>();
    RowRuns rows = new RowRuns(slices.size());
    for (Slice slice : slices) {
      if (sources.isEmpty() || sources.get(sources.size() - 1).chunk() != slice.chunk()) {
        sources.add(new ChunkView(field, slice.chunk()));
      }
      rows.add(sources.size() - 1, slice.from(), slice.length());
    }
    return Gather.chunk(field, rows.over(new SourceViews(sources)), memory);
  }

  /** Null rows, with valid placeholders in non-nullable children. */
  public static Chunk nulls(Field field, int length, Memory memory) {
    RowRuns rows = new RowRuns(1);
    rows.add(RowRuns.NULL, 0, length);
    return Gather.chunk(field, rows, memory);
  }

  /**
   * Row {@code rows[i]} of source {@code which[i]}, or of the first if there is none, in any form
   * of the sources' plain layout. A negative row gives a null.
   */
  public static Chunk pick(
      Field target, List<ChunkView> sources, int @Nullable [] which, int[] rows, Memory memory) {
    RowRuns picked = new RowRuns(new SourceViews(sources), rows.length);
    for (int i = 0; i < rows.length; i++) {
      picked.add(
          rows[i] < 0 ? RowRuns.NULL : which == null ? 0 : which[i], Math.max(0, rows[i]), 1);
    }
    return Gather.chunk(target, picked, memory);
  }

  /** A range of a column, as one chunk; null if its type cannot hold that much. */
  public static @Nullable Chunk join(ColumnData data, int from, int to, Memory memory) {
    try (ColumnData range = data.slice(from, to)) {
      List<Slice> slices = range.slices();
      return slices.size() == 1
          ? whole(data.field(), slices.get(0), memory)
          : concat(data.field(), slices, memory);
    } catch (ChunkOverflow e) {
      if (to - from == 1) {
        throw e;
      }
      return null;
    }
  }

  /**
   * A struct's child, as long as the struct and null wherever the struct is. The struct may be
   * encoded; the child is then one of {@link Layouts#decoded}.
   */
  public static Chunk child(Field struct, Chunk chunk, int index, Memory memory) {
    Field field = Layouts.decoded(struct).getChildren().get(index);
    if (Shape.of(struct) == Shape.STRUCT) {
      Chunk child = chunk.children().get(index);
      if (child.length() == chunk.length() && chunk.nullCount() == 0) {
        return child.retain();
      } else if (child.length() == chunk.length() && Shape.of(field).hasBitmap()) {
        return masked(child, Objects.requireNonNull(chunk.validity()), memory);
      }
    }
    RowRuns rows = RowRuns.of(new ChunkView(struct, chunk), 0, chunk.length());
    while (rows.sources().hasEncoded()) {
      rows = rows.decode();
    }
    return Gather.chunk(field, rows.withNullsAs(RowRuns.NULL).child(index), memory);
  }

  /** The first null row, or -1. */
  public static int firstNull(ColumnData data) {
    for (int i = 0; i < data.slices().size(); i++) {
      Slice slice = data.slices().get(i);
      if (slice.chunk().nullCount() > 0) {
        ChunkView view = new ChunkView(data.field(), slice.chunk());
        for (int row = slice.from(); row < slice.to(); row++) {
          if (view.isNull(row)) {
            return data.startOf(i) + row - slice.from();
          }
        }
      }
    }
    return -1;
  }

  private static Chunk masked(Chunk child, ArrowBuf mask, Memory memory) {
    ArrowBuf bitmap = child.nullCount() == 0 ? null : child.validity();
    BufferReader parent = new BufferReader(mask);
    BufferReader own = bitmap == null ? parent : new BufferReader(bitmap);
    try (Buffers buffers = memory.newBuffers()) {
      BufferWriter out = buffers.newWriter();
      int valid = 0;
      for (int i = 0; 8L * i < child.length(); i++) {
        int rows = Math.min(8, child.length() - 8 * i);
        int bits = parent.getByte(i) & own.getByte(i) & ((1 << rows) - 1);
        valid += Integer.bitCount(bits);
        out.putByte(bits);
      }
      ArrowBuf both = buffers.finish(0, null, List.of(out), List.of()).buffers().get(0);
      both.getReferenceManager().retain();
      return child.withValidity(child.length() - valid, both);
    }
  }
}
