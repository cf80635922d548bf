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
import org.jspecify.annotations.Nullable;

/** Tells whether a value came back as it was: equal, or alike in all that is stored of it. */
public final class Likeness {
  private final ClassValue<List<Member>> stored;

  public Likeness(ClassMembers members) {
    this.stored = Reflection.byClass(type -> members.stored(ItemType.of(type)));
  }

  public boolean holds(@Nullable Object given, @Nullable Object back) {
    return Objects.deepEquals(given, back) || new Walk(true).alike(given, back);
  }

  /** The same with no trust in an object's {@code equals}, which may go by an id alone. */
  boolean holdsInFull(@Nullable Object given, @Nullable Object back) {
    return new Walk(false).alike(given, back);
  }

  private final class Walk {
    private final boolean trustsEquals;
    private @Nullable IdentityHashMap<Object, Object> entered;

    Walk(boolean trustsEquals) {
      this.trustsEquals = trustsEquals;
    }

    boolean alike(@Nullable Object given, @Nullable Object back) {
      if (given == back
          || given == null
          || back == null
          || (trustsEquals && Objects.deepEquals(given, back))) {
        return given == back || (given != null && back != null);
      }
      if (given instanceof String
          || given instanceof Long
          || given instanceof Integer
          || given instanceof Boolean
          || given instanceof byte[]) {
        // The commonest leaves, for which each test for an interface would be a search.
        return Objects.deepEquals(given, back);
      } else if (given instanceof List<?> list
          && back instanceof List<?> other
          && list.size() == other.size()
          && ShownValues.startsWith(other, list)) {
        return true;
      }
      List<@Nullable Object> first = parts(given);
      List<@Nullable Object> second = parts(back);
      if (first == null || second == null) {
        // A StringBuilder or an AtomicLong has only its text to go by.
        return Objects.deepEquals(given, back)
            || (given.getClass() == back.getClass()
                && !ClassFields.hasEquals(given.getClass())
                && (given.getClass() == Object.class || given.toString().equals(back.toString())));
      } else if (kind(given) != kind(back) || first.size() != second.size()) {
        return false;
      }
      int same = 0;
      while (same < first.size() && first.get(same) == second.get(same)) {
        same++;
      }
      if (same == first.size()) {
        return true;
      }
      entered = entered != null ? entered : new IdentityHashMap<>();
      if (entered.put(given, back) == back) {
        return true;
      }
      boolean alike =
          (given instanceof Set || given instanceof Map)
              ? ShownValues.eachHasMatch(first, second, this::alike)
              : IntStream.range(same, first.size())
                  .allMatch(i -> alike(first.get(i), second.get(i)));
      if (!alike) {
        entered.remove(given);
      }
      return alike;
    }

    /** Null for a value that cannot be taken apart. */
    private @Nullable List<@Nullable Object> parts(Object value) {
      // Where a class has transient fields, its equals may know of more than its members.
      Class<?> type = value.getClass();
      return ClassFields.isPlainObject(type)
              && (!ClassFields.hasEquals(type)
                  || ClassFields.transients(type).isEmpty()
                  || (!trustsEquals && !stored.get(type).isEmpty()))
          ? stored.get(type).stream().map(member -> member.get(value)).toList()
          : ShownValues.contents(value);
    }
  }

  private static Class<?> kind(Object value) {
    if (value instanceof Collection) {
      return value instanceof Set ? Set.class : Collection.class;
    }
    return value instanceof Map
        ? Map.class
        : value instanceof Map.Entry ? Map.Entry.class : value.getClass();
  }
}
