package io.arrowbic.internal.codec.nested;

import io.arrowbic.codec.Decoder;
import io.arrowbic.codec.Encoder;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.reflect.Reflection;
import io.arrowbic.internal.util.Printable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The elements of a list, a set or any other iterable. */
public final class CollectionElements implements ContainerElements<Iterable<?>> {
  private final Class<?> declared;
  private final boolean refilled;
  private final IntFunction<Collection<@Nullable Object>> maker;

  public CollectionElements(Class<?> declared, Class<?> element) {
    this.declared = declared;
    this.refilled = !Reflection.isPlatform(declared);
    this.maker = Containers.collections(declared, element);
  }

  @Override
  public int write(Iterable<?> container, Encoder<Object> encoder) {
    ContainerCheck.check(declared, container);
    if (refilled) {
      Collection<@Nullable Object> copy = maker.apply(0);
      container.forEach(copy::add);
      ContainerCheck.compare(container, copy);
    }
    int count = 0;
    try {
      // Once many kinds of collection have passed here, an iterator is neither inlined nor free.
      if (container instanceof ArrayList<?> list) {
        for (; count < list.size(); count++) {
          add(list.get(count), encoder);
        }
      } else {
        for (Object element : container) {
          add(element, encoder);
          count++;
        }
      }
      return count;
    } catch (RuntimeException e) {
      throw ContainerElements.at(count, e);
    }
  }

  private static void add(@Nullable Object element, Encoder<Object> encoder) {
    if (element == null) {
      encoder.addNull();
    } else {
      encoder.add(element);
    }
  }

  @Override
  public Iterable<?> read(Decoder<Object> decoder, int from, int size) {
    Collection<@Nullable Object> container = maker.apply(size);
    int i = 0;
    try {
      for (; i < size; i++) {
        Object element = decoder.get(from + i);
        if (!container.add(element)) {
          throw new MappingException(
              "the stored list repeats " + Printable.value(element) + ", which a set would drop",
              "Declare a List, or remove the repeat.");
        }
      }
      return container;
    } catch (RuntimeException e) {
      throw ContainerElements.at(i, e);
    }
  }
}
