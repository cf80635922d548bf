package io.arrowbic.internal.objects;

import io.arrowbic.error.MappingException;
import io.arrowbic.internal.classes.Member;
import io.arrowbic.internal.reflect.ClassFields;
import io.arrowbic.internal.reflect.HibernateObjects;
import io.arrowbic.internal.reflect.MemberAccess;
import io.arrowbic.internal.reflect.Reflection;
import io.arrowbic.internal.reflect.ShownValues;
import io.arrowbic.internal.util.Boxes;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a constructor from changing the user's objects when it is run only for a check. It may add
 * to a list, wipe an array, or make itself the parent of its children. So it is lent copies, until
 * it has left enough of them alone; one that has changed any is lent copies for good.
 */
final class Loans {
  private static final int TRIALS = 100;

  private final List<Member> members;
  private final Likeness likeness;
  private final UnaryOperator<Object> direct;
  private final Function<@Nullable Object[], Object> fromValues;
  private volatile List<Untried> untried;
  private volatile boolean changes;

  /** A member that can be changed. Only the values that have something in them count. */
  private record Untried(UnaryOperator<Object> getter, AtomicInteger left) {
    boolean isDue(Object item) {
      Object value = getter.apply(item);
      // Even to ask the size of one of Hibernate's collections would load it.
      return value != null
          && !(Reflection.isPlatform(value.getClass())
              && (value instanceof Collection<?> elements
                  ? elements.isEmpty()
                  : value instanceof Map<?, ?> map && map.isEmpty()));
    }
  }

  private Loans(
      List<Member> members,
      Likeness likeness,
      MethodHandle direct,
      Function<@Nullable Object[], Object> fromValues) {
    this.members = members;
    this.likeness = likeness;
    this.direct = Reflection.function(direct);
    this.fromValues = fromValues;
    this.untried =
        members.stream()
            .filter(member -> canChange(member.type().raw()))
            .map(
                member ->
                    new Untried(
                        Reflection.function(member.access().getter()), new AtomicInteger(TRIALS)))
            .toList();
  }

  /** {@code direct} copies an item, and {@code fromValues} takes a value for each member. */
  static MethodHandle guarding(
      List<Member> members,
      Likeness likeness,
      MethodHandle direct,
      Function<@Nullable Object[], Object> fromValues) {
    Loans loans = new Loans(members, likeness, direct, fromValues);
    return loans.untried.isEmpty()
        ? direct
        : MethodHandles.guardWithTest(Handles.test(loans::isDue), Handles.of(loans::copy), direct);
  }

  private static boolean canChange(Class<?> type) {
    return type.isArray()
        || Iterable.class.isAssignableFrom(type)
        || Map.class.isAssignableFrom(type)
        || !(type.isRecord() || type.isEnum() || Reflection.isPlatform(type));
  }

  private boolean isDue(Object item) {
    List<Untried> left = untried;
    for (int i = 0; i < left.size(); i++) {
      if (left.get(i).isDue(item)) {
        return true;
      }
    }
    return changes;
  }

  private Object copy(Object item) {
    @Nullable Object[] lent = new Object[members.size()];
    for (int i = 0; i < lent.length; i++) {
      try {
        lent[i] = lend(members.get(i).get(item), members.get(i).access().valueClass());
      } catch (RuntimeException e) {
        throw MappingException.within("." + members.get(i).name(), e);
      }
    }
    List<@Nullable Object> before = state(lent);
    Supplier<Object> outcome;
    try {
      Object made = fromValues.apply(lent);
      outcome = () -> made;
    } catch (RuntimeException refused) {
      outcome =
          () -> {
            throw refused;
          };
    }
    List<@Nullable Object> after = state(lent);
    if (before.size() != after.size()
        || !IntStream.range(0, before.size()).allMatch(i -> isSame(before.get(i), after.get(i)))) {
      changes = true;
      return withOwnValues(outcome.get(), item);
    }
    untried =
        untried.stream()
            .filter(member -> !member.isDue(item) || member.left.decrementAndGet() > 0)
            .toList();
    return direct.apply(item);
  }

  /** A twin with no equals would make the copy unequal, so the item's own value takes its place. */
  private Object withOwnValues(Object copy, Object item) {
    for (Member member : item instanceof Record ? List.<Member>of() : members) {
      Field field = member.access().field();
      if (field != null && likeness.holds(member.get(item), member.get(copy))) {
        Reflection.set(field, copy, new MemberAccess.OfField(field).get(item));
      }
    }
    return copy;
  }

  /** A copy of a container and of the POJOs in it, where the declared class allows of one. */
  private static @Nullable Object lend(@Nullable Object value, Class<?> declared) {
    if (value instanceof Collection<?> elements) {
      Collection<@Nullable Object> copy =
          value instanceof Set ? new LinkedHashSet<>() : new ArrayList<>();
      if (declared.isInstance(copy)) {
        elements.forEach(element -> copy.add(twin(element)));
        return copy;
      }
    } else if (value instanceof Map<?, ?> map && declared.isAssignableFrom(LinkedHashMap.class)) {
      Map<@Nullable Object, @Nullable Object> copy = new LinkedHashMap<>();
      map.forEach((key, element) -> copy.put(key, twin(element)));
      return copy;
    } else if (value instanceof Object[] elements) {
      @Nullable Object[] copy = elements.clone();
      Arrays.setAll(copy, i -> twin(elements[i]));
      return copy;
    }
    return twin(value);
  }

  private static @Nullable Object twin(@Nullable Object value) {
    if (value == null) {
      return null;
    } else if (value.getClass().isArray()) {
      Object copy = Array.newInstance(value.getClass().getComponentType(), Array.getLength(value));
      System.arraycopy(value, 0, copy, 0, Array.getLength(value));
      return copy;
    } else if (value instanceof Cloneable
        && Reflection.isPlatform(value.getClass())
        && Modifier.isPublic(value.getClass().getModifiers())
        && ShownValues.contents(value) != null) {
      return Reflection.call(() -> value.getClass().getMethod("clone").invoke(value));
    }
    List<Field> fields = changeable(value);
    if (fields.isEmpty()) {
      return value;
    }
    Object twin = Reflection.blanks(value.getClass()).get();
    fields.forEach(
        field -> Reflection.set(field, twin, new MemberAccess.OfField(field).get(value)));
    return twin;
  }

  /** The fields of a POJO that can change; none for any other value. */
  private static List<Field> changeable(@Nullable Object value) {
    List<Field> fields =
        value != null
                && ClassFields.isPlainObject(value.getClass())
                && !HibernateObjects.isProxy(value.getClass())
                && !ClassFields.isNative(value.getClass())
            ? ClassFields.instanceFields(value.getClass()).toList()
            : List.of();
    return fields.stream().allMatch(field -> Modifier.isFinal(field.getModifiers()))
            || !fields.stream().allMatch(Field::trySetAccessible)
        ? List.of()
        : fields;
  }

  private static List<@Nullable Object> state(@Nullable Object[] values) {
    List<@Nullable Object> state = new ArrayList<>();
    for (Object piece : ShownValues.pieces(values)) {
      state.add(
          piece.getClass().isArray() ? (Object) Arrays.deepHashCode(new Object[] {piece}) : piece);
      changeable(piece).forEach(field -> state.add(new MemberAccess.OfField(field).get(piece)));
    }
    return state;
  }

  private static boolean isSame(@Nullable Object first, @Nullable Object second) {
    return first == second
        || (first != null && Boxes.unbox(first.getClass()).isPrimitive() && first.equals(second));
  }
}
