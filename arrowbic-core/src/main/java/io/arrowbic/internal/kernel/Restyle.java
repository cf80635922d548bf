package io.arrowbic.internal.kernel;

import io.arrowbic.codec.Buffers;
import io.arrowbic.codec.Chunk;
import io.arrowbic.internal.data.ColumnData;
import io.arrowbic.internal.data.Memory;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Field;

/** Changes the physical form of a column, and shares whatever already has the right one. */
public final class Restyle {
  private Restyle() {}

  /**
   * A chunk of {@code Layouts.plain(target)} as a chunk of {@code target}. The caller keeps {@code
   * plain}. It fails if the rows outgrow a narrow index or run end, where the overload for a whole
   * column cuts them.
   */
  public static Chunk apply(Field target, Chunk plain, Memory memory) {
    return convert(Layouts.plain(target), target, plain, memory);
  }

  /** A column in another form of its plain layout. The caller keeps {@code data}. */
  public static ColumnData apply(Field target, ColumnData data, Memory memory) {
    if (Layouts.same(data.field(), target)) {
      return data.withField(target);
    }
    return Copier.collect(target, memory, out -> out.append(data));
  }

  /** A chunk in another form of its plain layout. The caller keeps {@code chunk}. */
  public static Chunk convert(Field source, Field target, Chunk chunk, Memory memory) {
    if (Layouts.same(source, target)) {
      return chunk.retain();
    }
    // Under a null parent a child may hold an index or a view that points nowhere.
    if (!Layouts.sameLevel(source, target)
        || Shape.of(source) != Shape.STRUCT
        || chunk.nullCount() > 0) {
      return Gather.chunk(target, Rows.of(new View(source, chunk), 0, chunk.length()), memory);
    }
    try (Buffers held = memory.newBuffers()) {
      List<Chunk> children = new ArrayList<>();
      for (int i = 0; i < source.getChildren().size(); i++) {
        Field from = source.getChildren().get(i);
        Field to = target.getChildren().get(i);
        children.add(held.hold(convert(from, to, chunk.children().get(i), memory)));
      }
      return held.take(held.finish(chunk.length(), null, List.of(), children));
    }
  }
}
