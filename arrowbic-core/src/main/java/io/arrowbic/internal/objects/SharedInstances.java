package io.arrowbic.internal.objects;

import io.arrowbic.error.MappingException;
import io.arrowbic.internal.classes.ClassMembers;
import io.arrowbic.internal.classes.Member;
import io.arrowbic.internal.reflect.ClassFields;
import io.arrowbic.internal.reflect.KotlinClasses;
import io.arrowbic.internal.reflect.Reflection;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The objects that a class with private constructors keeps in static fields, each of which comes
 * back as itself: a singleton, Kotlin's {@code object}, or a constant that predates enums.
 */
final class SharedInstances {
  private final Class<?> type;
  private final List<Field> holders;
  private final List<Member> stored;
  private final boolean fixed;
  private final boolean hasEquals;
  private final Likeness likeness;

  private SharedInstances(
      Class<?> type, List<Field> holders, List<Member> all, ClassMembers members) {
    this.type = type;
    this.holders = holders;
    this.stored = all.stream().filter(member -> !member.options().ignored()).toList();
    this.fixed =
        stored.stream()
            .map(member -> member.access().field())
            .allMatch(field -> field != null && isFinal(field));
    this.hasEquals = ClassFields.hasEquals(type);
    this.likeness = new Likeness(members);
  }

  /** Empty for a class whose objects may all be copied. */
  static Optional<SharedInstances> of(Class<?> type, List<Member> all, ClassMembers members) {
    boolean hidden =
        Stream.of(type.getDeclaredConstructors())
            .allMatch(code -> code.isSynthetic() || Modifier.isPrivate(code.getModifiers()));
    if (type.isRecord() || (!hidden && !ClassFields.of(type).isEmpty())) {
      return Optional.empty();
    }
    // Its own fields, a nested holder's, and the one that Kotlin makes for a companion.
    List<Field> holders =
        Stream.of(
                Stream.<Class<?>>of(type),
                Stream.of(type.getDeclaredClasses()),
                Stream.<Class<?>>ofNullable(
                    KotlinClasses.isKotlin(type) ? type.getEnclosingClass() : null))
            .flatMap(owners -> owners)
            .flatMap(owner -> Stream.of(owner.getDeclaredFields()))
            .filter(
                field ->
                    Modifier.isStatic(field.getModifiers())
                        && field.getType() != Object.class
                        && field.getType().isAssignableFrom(type))
            .filter(field -> hidden || isFinal(field))
            .map(Reflection::open)
            .toList();
    return Optional.of(new SharedInstances(type, holders, all, members))
        .filter(found -> !holders.isEmpty() && (found.fixed || !found.hasEquals));
  }

  private static boolean isFinal(Field field) {
    return Modifier.isFinal(field.getModifiers());
  }

  /** Whether an object is one of them. It is refused if a reader could not tell which. */
  boolean keeps(Object value) {
    for (Field holder : holders) {
      if (held(holder) == value) {
        if (!fixed
            || (!hasEquals
                && holders.stream()
                    .map(SharedInstances::held)
                    .anyMatch(other -> other != value && isAlike(other, value)))) {
          throw new MappingException(
              "the value is an instance that "
                  + type.getSimpleName()
                  + " keeps, and could not be found again: "
                  + (fixed ? "no field tells it from another" : "its fields may change"),
              "Make the class an enum, store it through map(...) under a name of each instance, or mark the field that holds it @Column(ignore = true).");
        }
        return true;
      }
    }
    return false;
  }

  /** The one that has the values of an object. */
  Optional<Object> find(Object values) {
    for (Field holder : fixed ? holders : List.<Field>of()) {
      if (held(holder) == null && !hasEquals) {
        fill();
      }
      Object held = held(holder);
      if (isAlike(held, values)) {
        return Optional.ofNullable(held);
      }
    }
    return Optional.empty();
  }

  /** A singleton that is made on first use has one method that gives it. */
  private void fill() {
    List<Method> accessors =
        ClassFields.methods(type)
            .filter(method -> Modifier.isStatic(method.getModifiers()) && !method.isSynthetic())
            .filter(method -> method.getParameterCount() == 0 && method.getReturnType() == type)
            .toList();
    if (accessors.size() == 1) {
      Reflection.call(() -> Reflection.open(accessors.get(0)).invoke(null));
    }
  }

  private static @Nullable Object held(Field holder) {
    return Reflection.call(() -> holder.get(null));
  }

  private boolean isAlike(@Nullable Object held, Object values) {
    if (held == null || held.getClass() != type) {
      return false;
    }
    for (Member member : stored) {
      if (!likeness.holds(member.get(held), member.get(values))) {
        return false;
      }
    }
    return true;
  }
}
