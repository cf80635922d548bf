package io.arrowbic.internal.objects;

import io.arrowbic.internal.classes.ClassMembers;
import io.arrowbic.internal.classes.Member;
import io.arrowbic.internal.reflect.ClassFields;
import io.arrowbic.internal.reflect.Reflection;
import io.arrowbic.internal.reflect.ShownValues;
import io.arrowbic.value.ItemType;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells whether a value came back as it was: equal, or alike in all that is stored of it. */
public final class Likeness {
  private final ClassValue<List<Member>> stored;

  public Likeness(ClassMembers members) {
    this.stored = Reflection.byClass(type -> members.stored(ItemType.of(type)));
  }

  public boolean holds(@Nullable Object given, @Nullable Object back) {
    return Objects.deepEquals(given, back) || alike(given, back, new IdentityHashMap<>());
  }

  private boolean alike(
      @Nullable Object given, @Nullable Object back, IdentityHashMap<Object, Object> compared) {
    if (given == null || back == null || Objects.deepEquals(given, back)) {
      return Objects.deepEquals(given, back);
    } else if (compared.put(given, back) == back) {
      return true;
    }
    List<@Nullable Object> first = parts(given);
    List<@Nullable Object> second = parts(back);
    if (kind(given) != kind(back)) {
      return false;
    } else if (first == null || second == null) {
      // Such as a StringBuilder or an AtomicLong.
      return !ClassFields.hasEquals(given.getClass())
          && (given.getClass() == Object.class || given.toString().equals(back.toString()));
    } else if (first.size() != second.size()) {
      return false;
    } else if (given instanceof Set || given instanceof Map) {
      return first.stream()
          .allMatch(
              part ->
                  second.stream()
                      .anyMatch(other -> alike(part, other, new IdentityHashMap<>(compared))));
    }
    return IntStream.range(0, first.size())
        .allMatch(i -> alike(first.get(i), second.get(i), compared));
  }

  private static Class<?> kind(Object value) {
    return Stream.of(Set.class, Collection.class, Map.class, Map.Entry.class)
        .filter(kind -> kind.isInstance(value))
        .findFirst()
        .orElse(value.getClass());
  }

  /** Null for a value that cannot be taken apart. */
  private @Nullable List<@Nullable Object> parts(Object value) {
    // Where a class has transient fields, its equals may know of more than its members.
    Class<?> type = value.getClass();
    return ClassFields.isPlainObject(type)
            && (ClassFields.transients(type).isEmpty() || !ClassFields.hasEquals(type))
        ? stored.get(type).stream().map(member -> member.get(value)).toList()
        : ShownValues.contents(value);
  }
}
