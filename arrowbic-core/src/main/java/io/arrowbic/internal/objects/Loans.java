package io.arrowbic.internal.objects;

import io.arrowbic.error.MappingException;
import io.arrowbic.internal.classes.Member;
import io.arrowbic.internal.reflect.Reflection;
import io.arrowbic.internal.util.Lazy;
import io.arrowbic.value.ItemType;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a constructor from changing the user's objects when it is run only for a check. It may add
 * to a list, wipe an array, or make itself the parent of its children. A list, a set or a map is
 * always one of {@link LazyCopies}. What lies deeper costs more to copy, so the constructor is lent
 * {@link Twins} until it has left enough of them alone, and for good once it has changed one.
 */
final class Loans {
  private static final int TRIALS = 100;

  private final List<Member> members;

  private final Lazy<UnaryOperator<Object>> fromValues;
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
      List<Member> members, Function<Function<Member, MethodHandle>, MethodHandle> copiers) {
    this.members = members;

    this.fromValues =
        new Lazy<>(
            () ->
                Reflection.function(
                    copiers.apply(
                        member ->
                            MethodHandles.insertArguments(
                                MethodHandles.arrayElementGetter(Object[].class),
                                1,
                                members.indexOf(member)))));
    this.untried =
        members.stream()
            .filter(member -> needsTwins(member.type(), member.access().valueClass()))
            .map(
                member ->
                    new Untried(
                        Reflection.function(member.access().getter()), new AtomicInteger(TRIALS)))
            .toList();
  }

  /**
   * A function that copies an item through twins, or gives null if the item needs none. There is no
   * such function if no member can be changed.
   *
   * @param copiers given a handle for the value of each member, makes one that copies whatever
   *     those take
   */
  static @Nullable Function<Object, @Nullable Object> careful(
      List<Member> members, Function<Function<Member, MethodHandle>, MethodHandle> copiers) {
    Loans loans = new Loans(members, copiers);
    return loans.untried.isEmpty() ? null : item -> loans.isDue(item) ? loans.copy(item) : null;
  }

  /** Gets a member's value from any other item. */
  static MethodHandle lent(Member member) {
    return LazyCopies.lending(member.access().getter());
  }

  /** Copies any item, through twins if it needs them. */
  static UnaryOperator<Object> guarding(
      List<Member> members, Function<Function<Member, MethodHandle>, MethodHandle> copiers) {
    Function<Object, @Nullable Object> careful = careful(members, copiers);
    UnaryOperator<Object> direct = Reflection.function(copiers.apply(Loans::lent));
    return item -> {
      Object copy = careful == null ? null : careful.apply(item);
      return copy != null ? copy : direct.apply(item);
    };
  }

  private static boolean needsTwins(ItemType type, Class<?> passed) {
    return LazyCopies.serve(passed)
        ? type.arguments().stream().anyMatch(part -> Twins.isMutable(part.raw()))
        : Twins.isMutable(type.raw());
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

  private @Nullable Object copy(Object item) {
    Twins twins = new Twins();
    @Nullable Object[] lent = new Object[members.size()];
    for (int i = 0; i < lent.length; i++) {
      try {
        lent[i] = twins.of(members.get(i).get(item), members.get(i).type());
      } catch (RuntimeException e) {
        throw MappingException.within("." + members.get(i).name(), e);
      }
    }
    try {
      Object made = fromValues.get().apply(lent);
      if (twins.haveChanged()) {
        changes = true;
        return made;
      }
    } catch (RuntimeException refused) {
      // Unless it has done harm, it may only have missed the very objects that it knows.
      if (twins.haveChanged()) {
        throw refused;
      }
    }
    untried =
        untried.stream()
            .filter(member -> !member.isDue(item) || member.left.decrementAndGet() > 0)
            .toList();
    return null;
  }
}
