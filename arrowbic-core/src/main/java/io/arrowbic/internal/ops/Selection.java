package io.arrowbic.internal.ops;

import io.arrowbic.codec.Buffers;
import io.arrowbic.codec.Chunk;
import io.arrowbic.internal.data.ColumnData;
import io.arrowbic.internal.data.Memory;
import io.arrowbic.internal.data.Slice;
import io.arrowbic.internal.kernel.ColumnPath;
import io.arrowbic.internal.kernel.Layouts;
import io.arrowbic.internal.kernel.Restyle;
import io.arrowbic.internal.kernel.Route;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.types.pojo.Field;

/** The part of a Field that is kept: some of its children in some order, at every depth. */
public final class Selection {
  private final Field source;
  private final Map<Integer, Selection> children = new LinkedHashMap<>();
  private boolean whole;
  private boolean isMapValue;

  /** The columns at some paths, in that order, inside their parents. */
  public static Selection of(Field source, List<ColumnPath> paths) {
    Selection selection = new Selection(source);
    paths.forEach(path -> selection.keep(path.resolve(source)));
    return selection;
  }

  /** Starts with no child kept. */
  Selection(Field source) {
    this.source = source;
  }

  /** Keeps the column at the end of a route, with its parents. A map keeps its keys. */
  private void keep(Route route) {
    Selection selection = this;
    Route walked = Route.to(source);
    for (int step : route.steps()) {
      if (walked.endsAtEntries()) {
        selection.child(0).keepAll();
        selection.child(1).isMapValue = true;
      }
      selection = selection.child(step);
      walked = walked.then(step);
    }
    selection.keepAll();
  }

  void keepAll() {
    whole = true;
  }

  /** Keeps a child, so far with none of its own. */
  Selection child(int index) {
    return children.computeIfAbsent(
        index, i -> new Selection(Layouts.decoded(source).getChildren().get(i)));
  }

  private boolean isWhole() {
    // A map cannot do without values, even if only its keys were asked for.
    return whole || (isMapValue && children.isEmpty());
  }

  public Field field() {
    return isWhole()
        ? source
        : Members.with(
            Layouts.decoded(source), children.values().stream().map(Selection::field).toList());
  }

  /** The kept part of a column, which shares its buffers. */
  public ColumnData apply(ColumnData data, Memory memory) {
    try (ColumnData.Builder out = new ColumnData.Builder()) {
      for (Slice slice : data.slices()) {
        try (Chunk chunk = apply(slice.chunk(), memory)) {
          out.share(new Slice(chunk, slice.from(), slice.to()));
        }
      }
      return out.build(field());
    }
  }

  private Chunk apply(Chunk stored, Memory memory) {
    if (isWhole()) {
      return stored.retain();
    }
    try (Buffers held = memory.newBuffers()) {
      Chunk chunk = held.hold(Restyle.convert(source, Layouts.decoded(source), stored, memory));
      List<Chunk> kept = new ArrayList<>();
      children.forEach(
          (i, child) -> kept.add(held.hold(child.apply(chunk.children().get(i), memory))));
      List<Chunk> all = Members.chunks(kept, chunk.length(), held, memory);
      all.forEach(Chunk::retain);
      return chunk.withChildren(all);
    }
  }
}
