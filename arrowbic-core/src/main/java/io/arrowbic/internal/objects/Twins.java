package io.arrowbic.internal.objects;

import io.arrowbic.internal.reflect.ClassFields;
import io.arrowbic.internal.reflect.HibernateObjects;
import io.arrowbic.internal.reflect.MemberAccess;
import io.arrowbic.internal.reflect.Reflection;
import io.arrowbic.internal.reflect.ShownValues;
import io.arrowbic.internal.util.Boxes;
import io.arrowbic.value.ItemType;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Date;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Copies of the arguments of one call, and whether the call has changed any. */
final class Twins {
  /** The fields of a POJO that can be copied; none for any other class. */
  private static final ClassValue<List<Field>> FIELDS =
      Reflection.byClass(
          type ->
              ClassFields.isPlainObject(type)
                      && !type.isRecord()
                      && !HibernateObjects.isProxy(type)
                      && !ClassFields.isNative(type)
                      && ClassFields.instanceFields(type).allMatch(Field::trySetAccessible)
                  ? ClassFields.instanceFields(type).toList()
                  : List.of());

  private final IdentityHashMap<Object, List<@Nullable Object>> states = new IdentityHashMap<>();

  /** It reaches through containers to POJOs, and to the containers in those. */
  @Nullable Object of(@Nullable Object value, ItemType type) {
    ItemType part = type.argument(Math.max(0, type.arguments().size() - 1));
    Object twin =
        value == null
            ? null
            : container(
                value,
                type.raw(),
                held -> type.arguments().isEmpty() ? pojo(held) : of(held, part));
    return twin != null ? watched(twin) : pojo(value);
  }

  boolean haveChanged() {
    return states.entrySet().stream()
        .anyMatch(
            before -> {
              List<@Nullable Object> now = state(before.getKey());
              return now.size() != before.getValue().size()
                  || !IntStream.range(0, now.size())
                      .allMatch(i -> isSame(now.get(i), before.getValue().get(i)));
            });
  }

  private @Nullable Object pojo(@Nullable Object value) {
    if (value == null || FIELDS.get(value.getClass()).isEmpty()) {
      return value;
    }
    Object twin = Reflection.blank(value.getClass());
    for (Field field : FIELDS.get(value.getClass())) {
      Object held = new MemberAccess.OfField(field).get(value);
      // To copy one of Hibernate's collections would load it.
      Object copy =
          held != null && (Reflection.isPlatform(held.getClass()) || held instanceof Object[])
              ? container(held, field.getType(), same -> same)
              : null;
      Reflection.set(field, twin, copy == null ? held : watched(copy));
    }
    return watched(twin);
  }

  /** Null for a value that is none, or of which the declared class allows no copy. */
  private static @Nullable Object container(
      Object value, Class<?> declared, Function<@Nullable Object, @Nullable Object> part) {
    if (value instanceof Collection<?> elements
        && declared.isAssignableFrom(
            value instanceof Set ? LinkedHashSet.class : ArrayList.class)) {
      Collection<@Nullable Object> copy =
          value instanceof Set ? new LinkedHashSet<>() : new ArrayList<>();
      elements.forEach(element -> copy.add(part.apply(element)));
      return copy;
    } else if (value instanceof Map<?, ?> map && declared.isAssignableFrom(LinkedHashMap.class)) {
      Map<@Nullable Object, @Nullable Object> copy = new LinkedHashMap<>();
      map.forEach((key, element) -> copy.put(key, part.apply(element)));
      return copy;
    } else if (value.getClass().isArray()) {
      Object copy = Array.newInstance(value.getClass().getComponentType(), Array.getLength(value));
      System.arraycopy(value, 0, copy, 0, Array.getLength(value));
      if (copy instanceof Object[] elements) {
        Arrays.setAll(elements, i -> part.apply(elements[i]));
      }
      return copy;
    }
    return value instanceof Cloneable
            && isMutable(value.getClass())
            && Modifier.isPublic(value.getClass().getModifiers())
            && Reflection.isPlatform(value.getClass())
        ? Reflection.call(() -> value.getClass().getMethod("clone").invoke(value))
        : null;
  }

  /** Whether a constructor could change a value of a class. */
  static boolean isMutable(Class<?> type) {
    return type.isArray()
        || Stream.of(Iterable.class, Map.class, Date.class, BitSet.class)
            .anyMatch(kind -> kind.isAssignableFrom(type))
        || !(type.isRecord() || type.isEnum() || Reflection.isPlatform(type));
  }

  private Object watched(Object twin) {
    states.put(twin, state(twin));
    return twin;
  }

  /** What a twin holds now, one level deep: whatever is further down is watched by itself. */
  private static List<@Nullable Object> state(Object twin) {
    List<Field> fields = FIELDS.get(twin.getClass());
    if (twin instanceof Map<?, ?> map) {
      return Stream.<@Nullable Object>concat(map.keySet().stream(), map.values().stream()).toList();
    } else if (!fields.isEmpty()) {
      return fields.stream().map(field -> new MemberAccess.OfField(field).get(twin)).toList();
    }
    List<@Nullable Object> contents = ShownValues.contents(twin);
    return contents != null
        ? new ArrayList<>(contents)
        : List.of(Arrays.deepHashCode(new Object[] {twin}));
  }

  private static boolean isSame(@Nullable Object first, @Nullable Object second) {
    return first == second
        || (first != null && Boxes.unbox(first.getClass()).isPrimitive() && first.equals(second));
  }
}
