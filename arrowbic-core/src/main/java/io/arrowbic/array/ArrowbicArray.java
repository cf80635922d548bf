package io.arrowbic.array;

import io.arrowbic.codec.Chunk;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.Internals;
import io.arrowbic.internal.bind.ArrayContent;
import io.arrowbic.internal.bind.Binding;
import io.arrowbic.internal.data.ColumnData;
import io.arrowbic.internal.data.Fields;
import io.arrowbic.internal.data.Slice;
import io.arrowbic.internal.kernel.Slices;
import io.arrowbic.internal.lang.Casts;
import io.arrowbic.internal.text.Names;
import io.arrowbic.internal.text.Printable;
import io.arrowbic.value.ItemType;
import io.arrowbic.value.TypeRef;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * Items in Arrow memory. An array is immutable and thread-safe, and may hold null items.
 *
 * <p>Each array that a call returns is closed by its caller, whatever becomes of its source. Only a
 * {@link #column} is borrowed. Use after {@link #close} is an {@code IllegalStateException}.
 *
 * @param <T> the item type
 */
public class ArrowbicArray<T extends @Nullable Object> implements Iterable<T>, AutoCloseable {
  private static final int PRINTED_ROWS = 10;

  static {
    Internals.share(
        new Internals.ArrayAccess() {
          @Override
          public <I> ArrowbicArray<I> wrap(ArrayContent<I> content) {
            return new ArrowbicArray<>(content);
          }

          @Override
          public <I> ArrayContent<I> content(ArrowbicArray<I> array) {
            return array.content;
          }
        });
  }

  private final ArrayContent<T> content;

  private ArrowbicArray(ArrayContent<T> content) {
    this.content = content;
  }

  /**
   * For the array class of a custom type, which takes the place of a plain array.
   *
   * @param plain the array that {@code ArrowbicType.specialize} was given
   */
  protected ArrowbicArray(ArrowbicArray<T> plain) {
    this(plain.content);
  }

  /** Returns the number of items. */
  public final int size() {
    return content.size();
  }

  /** Returns the Arrow Field of the items. */
  public final Field field() {
    return content.binding().field();
  }

  /** Returns a new object for the item at an index, or null for a null item. */
  @SuppressWarnings("NullAway") // An item may be null, as T's own nullness says.
  public final T get(int index) {
    return content.get(index);
  }

  /** Returns all items in a new list, which does not depend on this array. */
  public final List<T> toList() {
    return content.toList();
  }

  @Override
  public final Iterator<T> iterator() {
    return content.iterator();
  }

  /** Returns the items, made as they are asked for. */
  public final Stream<T> stream() {
    return StreamSupport.stream(
        Spliterators.spliterator(iterator(), size(), Spliterator.ORDERED), false);
  }

  /** Returns the items from {@code from} up to {@code to}, with no copy. */
  public ArrowbicArray<T> slice(int from, int to) {
    try (ColumnData data = content.acquire()) {
      Objects.checkFromToIndex(from, to, data.size());
      return Internals.array(content.binding(), data.slice(from, to));
    }
  }

  /**
   * Returns a view of the column at a dotted path, which needs no close and ends with this array.
   */
  public final <C> ArrowbicArray<C> column(String path) {
    return column(List.of(path.split("\\.", -1)));
  }

  /** Returns a view of the column at a path whose names may hold dots. */
  public final <C> ArrowbicArray<C> column(List<String> path) {
    ArrayContent<?> view = content;
    for (String name : path) {
      Binding<?> parent = view.binding();
      int index = Fields.childNames(parent.field()).indexOf(name);
      if (index < 0) {
        throw new ArrowbicException(
            "There is no column "
                + Printable.value(name)
                + ".\n"
                + Names.nearest(name, Fields.childNames(parent.field())));
      }
      Binding<Object> child = parent.at(index);
      view =
          view.lend(
              index,
              child,
              data -> {
                try (ColumnData.Builder out = new ColumnData.Builder()) {
                  for (Slice slice : data.slices()) {
                    try (Chunk chunk =
                        Slices.child(parent.field(), slice.chunk(), index, parent.memory())) {
                      out.share(new Slice(chunk, slice.from(), slice.to()));
                    }
                  }
                  return out.build(child.field());
                }
              });
    }
    return Casts.unchecked(Internals.array(view));
  }

  /** Returns the same rows as items of another class, by the rules for reading into a class. */
  public final <U> ArrowbicArray<U> as(Class<U> type) {
    return as(ItemType.of(type));
  }

  /** Returns the same rows as items of another generic type. */
  public final <U> ArrowbicArray<U> as(TypeRef<U> type) {
    return as(ItemType.of(type.type()));
  }

  private <U> ArrowbicArray<U> as(ItemType type) {
    try (ColumnData data = content.acquire()) {
      Binding<U> reading = content.binding().binder().reading(type, field());
      Binding<U> normal = reading.normal();
      return Internals.array(normal, reading.conform(data, normal, 0));
    }
  }

  /** Returns the first rows as a table for people to read. */
  public final String toTable(int rows) {
    try (ColumnData data = content.acquire()) {
      return Tables.format(content.binding(), data, rows);
    }
  }

  /** Returns the first ten rows as a table. */
  @Override
  public String toString() {
    return content.isClosed() ? "(closed array)" : toTable(PRINTED_ROWS);
  }

  /** Frees the memory that no other array shares. Further calls do nothing. */
  @Override
  public final void close() {
    content.close();
  }
}
