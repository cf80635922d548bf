package io.arrowbic.internal.column.copy;

import io.arrowbic.codec.BufferWriter;
import io.arrowbic.codec.Buffers;
import io.arrowbic.codec.Chunk;
import io.arrowbic.codec.ValidityWriter;
import io.arrowbic.internal.column.chunk.Memory;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.column.field.Layouts;
import io.arrowbic.internal.column.field.Shape;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.types.UnionMode;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/**
 * Writes chosen rows as one chunk, a column at a time. The sources and the target may each have any
 * physical form of one plain layout. No value under a null is read.
 */
final class Gather {
  private final Buffers buffers;
  private final long budget;
  private long spent;

  private Gather(Buffers buffers, long budget) {
    this.buffers = buffers;
    this.budget = budget;
  }

  static Chunk chunk(Field target, RowRuns rows, Memory memory) {
    return chunk(target, rows, memory, Long.MAX_VALUE);
  }

  /** Throws {@link ChunkOverflow} before the chunk would pass {@code budget} bytes. */
  static Chunk chunk(Field target, RowRuns rows, Memory memory, long budget) {
    try (Buffers buffers = memory.newBuffers()) {
      return buffers.take(new Gather(buffers, budget).copy(target, rows));
    }
  }

  Buffers buffers() {
    return buffers;
  }

  void spend(long bytes) {
    spent += bytes;
    ChunkOverflow.check(spent, budget, "bytes");
  }

  /** The result is lent by {@link #buffers}. */
  Chunk copy(Field target, RowRuns given) {
    Shape shape = Shape.of(target);
    int count = given.count();
    if (shape == Shape.NULL) {
      return buffers.hold(new Chunk(count, count, null, List.of(), List.of(), null));
    } else if (shape == Shape.DICTIONARY) {
      return DictionaryGather.copy(this, target, given);
    } else if (shape == Shape.RUN_END) {
      return runs(target, given);
    }
    RowRuns rows = given;
    while (rows.sources().hasEncoded()) {
      // Decoding takes heap for each row, and a few bytes can encode very many rows.
      ChunkOverflow.check(count, budget, "bytes");
      rows = rows.decode();
    }
    if (shape == Shape.UNION) {
      return union(target, rows);
    }
    ValidityWriter validity = validity(target, rows);
    if (shape == Shape.FIXED || shape == Shape.BITS) {
      return buffers.finish(count, validity, LeafGather.copy(this, target, rows), List.of());
    }
    rows = rows.withNullsAs(RowRuns.ABSENT);
    if (shape.isList()) {
      return list(target, rows, validity);
    } else if (shape == Shape.STRUCT) {
      List<Chunk> children = new ArrayList<>();
      for (Field child : target.getChildren()) {
        children.add(copy(child, rows.child(children.size())));
      }
      return buffers.finish(count, validity, List.of(), children);
    }
    return buffers.finish(count, validity, LeafGather.copy(this, target, rows), List.of());
  }

  /** The values of a dictionary. They are outside the budget, since fewer rows need them too. */
  Chunk dictionary(Field encoded, RowRuns entries) {
    Field values = Fields.withNullable(Layouts.values(encoded), false);
    return new Gather(buffers, Long.MAX_VALUE).copy(values, entries);
  }

  private ValidityWriter validity(Field target, RowRuns rows) {
    ValidityWriter validity = buffers.newValidity();
    for (int run = 0, runs = rows.mayHaveNulls() ? rows.runs() : 0; run < runs; run++) {
      int source = rows.source(run);
      if (source < 0 ? isNull(target, source) : rows.view(run).chunk().nullCount() > 0) {
        for (int i = 0; i < rows.length(run); i++) {
          if (source < 0 || rows.view(run).isMarkedNull(rows.from(run) + i)) {
            validity.setNull(rows.position(run) + i);
          }
        }
      }
    }
    return validity;
  }

  /** Whether a row with no source is written as a null, and not as a placeholder. */
  static boolean isNull(Field target, int marker) {
    return marker == RowRuns.NULL || target.isNullable();
  }

  private Chunk list(Field target, RowRuns rows, ValidityWriter validity) {
    Shape shape = Shape.of(target);
    int width = Shape.width(target);
    boolean fixed = shape == Shape.FIXED_LIST;
    spend(fixed ? 0 : (long) width * rows.count());
    BufferWriter offsets = buffers.newWriter();
    BufferWriter sizes = buffers.newWriter();
    RowRuns elements = rows.empty(rows.sources().child(0));
    ScatteredRows scatter = rows.scatter(Shape.LIST);
    ScatteredRows.Extents extents = scatter == null ? null : scatter.extents(rows.sources());
    for (int run = 0, at = 0; run < rows.runs(); run++) {
      int source = rows.source(run);
      for (int row = rows.from(run), end = rows.to(run); row < end; row++, at++) {
        long start = 0;
        long size = fixed ? width : 0;
        if (source >= 0) {
          start = extents != null ? extents.starts[at] : rows.view(run).start(row);
          size = extents != null ? extents.sizes[at] : rows.view(run).size(row);
        }
        if (!fixed) {
          offsets.putInteger(elements.count(), width);
        }
        if (shape == Shape.LIST_VIEW) {
          sizes.putInteger(size, width);
        }
        elements.add(source, (int) start, (int) size);
      }
    }
    if (shape == Shape.LIST) {
      offsets.putInteger(elements.count(), width);
    }
    Chunk child = copy(target.getChildren().get(0), elements);
    List<BufferWriter> own =
        fixed ? List.of() : shape == Shape.LIST ? List.of(offsets) : List.of(offsets, sizes);
    return buffers.finish(rows.count(), validity, own, List.of(child));
  }

  private Chunk union(Field target, RowRuns rows) {
    boolean dense = ((ArrowType.Union) target.getType()).getMode() == UnionMode.Dense;
    spend((dense ? 5L : 1L) * rows.count());
    List<Field> fields = target.getChildren();
    List<RowRuns> members = new ArrayList<>();
    int[] typeIds = new int[fields.size()];
    for (int i = 0; i < typeIds.length; i++) {
      members.add(rows.empty(rows.sources().child(i)));
      typeIds[i] = Layouts.typeId(target, i);
    }
    // A union has no bitmap: its null is a null in one of its members.
    int holder = Math.max(0, fields.stream().map(Field::isNullable).toList().indexOf(true));
    BufferWriter types = buffers.newWriter();
    BufferWriter offsets = buffers.newWriter();
    for (int run = 0; run < rows.runs(); run++) {
      int source = rows.source(run);
      for (int row = rows.from(run), end = rows.to(run); row < end; row++) {
        int member = source < 0 ? holder : rows.view(run).member(row);
        types.putByte(typeIds[member]);
        if (dense) {
          offsets.putInt(members.get(member).count());
        }
        for (int i = 0; i < members.size(); i++) {
          if (i != member) {
            members.get(i).add(RowRuns.ABSENT, 0, dense ? 0 : 1);
          } else if (source < 0) {
            members.get(i).add(isNull(target, source) ? RowRuns.NULL : RowRuns.ABSENT, 0, 1);
          } else {
            members.get(i).add(source, rows.view(run).memberRow(row), 1);
          }
        }
      }
    }
    List<Chunk> children = new ArrayList<>();
    for (Field field : fields) {
      children.add(copy(field, members.get(children.size())));
    }
    return buffers.finish(
        rows.count(), null, dense ? List.of(types, offsets) : List.of(types), children);
  }

  private Chunk runs(Field target, RowRuns rows) {
    int width = Shape.width(target.getChildren().get(0));
    ChunkOverflow.check(rows.count(), width == 2 ? Short.MAX_VALUE : Integer.MAX_VALUE, "rows");
    BufferWriter ends = buffers.newWriter();
    RowRuns heads = rows.empty(rows.sources());
    String previous = null;
    for (int run = 0; run < rows.runs(); run++) {
      int source = rows.source(run);
      int marker = isNull(target, source) ? RowRuns.NULL : RowRuns.ABSENT;
      for (int i = 0; i < (source < 0 ? 1 : rows.length(run)); i++) {
        int row = rows.from(run) + i;
        String value = source < 0 ? "no value " + marker : ValueKey.of(rows.view(run), row);
        if (!value.equals(previous)) {
          if (previous != null) {
            ends.putInteger(rows.position(run) + (long) i, width);
          }
          heads.add(source < 0 ? marker : source, row, 1);
          previous = value;
        }
      }
    }
    if (previous != null) {
      ends.putInteger(rows.count(), width);
    }
    Chunk values = copy(Layouts.values(target), heads);
    Chunk runEnds = buffers.finish(heads.count(), null, List.of(ends), List.of());
    return buffers.finish(rows.count(), null, List.of(), List.of(runEnds, values));
  }
}
