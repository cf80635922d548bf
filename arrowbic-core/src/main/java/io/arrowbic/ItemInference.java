package io.arrowbic;

import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.internal.binding.Binding;
import io.arrowbic.internal.classes.Hierarchies;
import io.arrowbic.internal.codec.json.WideRow;
import io.arrowbic.internal.failure.Failures;
import io.arrowbic.internal.mapping.ArrayFactory;
import io.arrowbic.internal.mapping.Registry;
import io.arrowbic.internal.reflect.Blueprint;
import io.arrowbic.internal.reflect.HibernateObjects;
import io.arrowbic.internal.reflect.Reflection;
import io.arrowbic.value.ItemType;
import io.arrowbic.value.Tensor;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Encodes items whose type is taken from the items themselves. */
final class ItemInference {
  private ItemInference() {}

  static <T> ArrowbicArray<T> array(Registry registry, Iterable<? extends @Nullable T> items) {
    // The iterable may be good for one pass only, so what is looked at is kept.
    Iterator<? extends @Nullable T> rest = items.iterator();
    List<@Nullable T> seen = new ArrayList<>();
    T first = null;
    while (first == null && rest.hasNext()) {
      first = rest.next();
      seen.add(first);
    }
    if (first == null) {
      throw Failures.of(
          "Cannot tell the class of the items: there are none, or all are null",
          "Name it, as in array(Trade.class, items).");
    }
    if ((first instanceof Collection || first instanceof Map)
        && (Reflection.isPlatform(first.getClass())
            || first.getClass().getTypeParameters().length > 0)) {
      throw Failures.of(
          "Cannot tell what the items hold: they are collections or maps, whose type arguments are erased",
          "Name the type with a TypeRef, or give the Field, as in array(source.field(), items).");
    }
    Class<?> type = Reflection.classOf(loaded(first));
    Hierarchies hierarchies = registry.classes().hierarchies();
    List<Class<?>> parents = hierarchies.parents(type);
    if (!parents.isEmpty() || hierarchies.isHierarchy(type)) {
      rest.forEachRemaining(seen::add);
      type = common(type, parents, seen);
    }
    Binding<T> binding = bind(registry, type, first);
    return ArrayFactory.wrap(
        binding,
        binding.encode(
            seen.size() == 1 && items instanceof Collection
                ? items
                : () -> concat(seen.iterator(), rest)));
  }

  /**
   * The items' one class, or else their nearest sealed parent; always that, if it is regenerated.
   */
  private static Class<?> common(
      Class<?> type, List<Class<?>> parents, List<? extends @Nullable Object> items) {
    Set<Class<?>> classes =
        items.stream()
            .filter(Objects::nonNull)
            .map(item -> loaded(item).getClass())
            .collect(Collectors.toSet());
    return Stream.concat(
            Blueprint.of(type) == null ? Stream.of(type) : Stream.empty(), parents.stream())
        .filter(candidate -> classes.stream().allMatch(candidate::isAssignableFrom))
        .findFirst()
        .orElse(type);
  }

  /** Only the entity behind a proxy tells its class. */
  private static Object loaded(Object item) {
    try {
      return HibernateObjects.unproxied(item);
    } catch (RuntimeException e) {
      throw Failures.during("write", item.getClass().getSuperclass().getSimpleName(), -1, e);
    }
  }

  private static <T> Binding<T> bind(Registry registry, Class<?> type, Object first) {
    if (first instanceof WideRow row) {
      return registry.exact(row.layout().type(), row.layout().field());
    } else if (first instanceof Tensor<?> tensor) {
      return registry.forClass(
          ItemType.of(Tensor.class, List.of(ItemType.of(tensor.elementType()))));
    }
    return registry.forClass(ItemType.of(registry.declaredClass(type)));
  }

  private static <T> Iterator<T> concat(Iterator<? extends T> head, Iterator<? extends T> tail) {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return head.hasNext() || tail.hasNext();
      }

      @Override
      public T next() {
        return head.hasNext() ? head.next() : tail.next();
      }
    };
  }
}
