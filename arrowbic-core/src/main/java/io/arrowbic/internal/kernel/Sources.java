package io.arrowbic.internal.kernel;

import io.arrowbic.codec.BufferReader;
import io.arrowbic.codec.Chunk;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The views that {@link Rows} are copied from, and what holds for all of them. In a sort, every
 * output chunk draws on every input chunk, so asking each view each time would take quadratic time.
 * For one thread.
 */
final class Sources {
  private final View[] views;
  private final Map<Integer, Sources> children = new HashMap<>();
  private final Map<Integer, BufferReader[]> buffers = new HashMap<>();
  private @Nullable Sources values;
  private boolean hasNulls;
  private boolean hasEncoded;
  private boolean areAlike = true;
  private @Nullable Chunk dictionary;

  Sources(List<View> list) {
    views = list.toArray(View[]::new);
    dictionary = views.length == 0 ? null : views[0].chunk().dictionary();
    for (View view : views) {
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

  View get(int index) {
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

  Sources child(int index) {
    return children.computeIfAbsent(index, i -> map(view -> view.child(i)));
  }

  /** What lies behind one level of dictionary or run-end encoding. Other views stay. */
  Sources values() {
    if (values == null) {
      values = map(view -> view.shape().isEncoded() ? view.values() : view);
    }
    return values;
  }

  Sources map(UnaryOperator<View> step) {
    return new Sources(Stream.of(views).map(step).toList());
  }
}
