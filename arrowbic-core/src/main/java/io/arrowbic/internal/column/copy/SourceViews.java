package io.arrowbic.internal.column.copy;

import io.arrowbic.codec.BufferReader;
import io.arrowbic.codec.Chunk;
import io.arrowbic.internal.column.chunk.ChunkView;
import io.arrowbic.internal.column.field.Layouts;
import io.arrowbic.internal.column.field.Shape;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The views that {@link RowRuns} are copied from, and what holds for all of them. In a sort, every
 * output chunk draws on every input chunk, so asking each view each time would take quadratic time.
 * For one thread.
 */
final class SourceViews {
  private final ChunkView[] views;
  private final Map<Integer, SourceViews> children = new HashMap<>();
  private final Map<Integer, BufferReader[]> buffers = new HashMap<>();
  private @Nullable SourceViews values;
  private boolean hasNulls;
  private boolean hasEncoded;
  private boolean areAlike = true;
  private @Nullable Chunk dictionary;

  SourceViews(List<ChunkView> list) {
    views = list.toArray(ChunkView[]::new);
    dictionary = views.length == 0 ? null : views[0].chunk().dictionary();
    for (ChunkView view : views) {
      hasNulls |= view.chunk().nullCount() > 0;
      hasEncoded |= view.shape().isEncoded();
      areAlike &= view.shape() == views[0].shape() && view.width() == views[0].width();
      if (dictionary != null
          && (view.chunk().dictionary() != dictionary
              || !Layouts.same(view.field(), views[0].field()))) {
        dictionary = null;
      }
    }
  }

  int size() {
    return views.length;
  }

  ChunkView get(int index) {
    return views[index];
  }

  /** Whether any bitmap marks a row as null. */
  boolean hasNulls() {
    return hasNulls;
  }

  boolean hasEncoded() {
    return hasEncoded;
  }

  /** Whether there are some, and all have this shape and one width. */
  boolean allHave(Shape shape) {
    return areAlike && views.length > 0 && views[0].shape() == shape;
  }

  /** The dictionary, if all have the same one in the same layout. */
  @Nullable Chunk sharedDictionary() {
    return dictionary;
  }

  /** The same buffer of each. */
  BufferReader[] buffers(int index) {
    return buffers.computeIfAbsent(
        index, i -> Stream.of(views).map(view -> view.buffer(i)).toArray(BufferReader[]::new));
  }

  SourceViews child(int index) {
    return children.computeIfAbsent(index, i -> map(view -> view.child(i)));
  }

  /** What lies behind one level of dictionary or run-end encoding. Other views stay. */
  SourceViews values() {
    if (values == null) {
      values = map(view -> view.shape().isEncoded() ? view.values() : view);
    }
    return values;
  }

  SourceViews map(UnaryOperator<ChunkView> step) {
    return new SourceViews(Stream.of(views).map(step).toList());
  }
}
