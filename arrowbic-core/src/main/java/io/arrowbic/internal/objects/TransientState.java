package io.arrowbic.internal.objects;

import static java.util.Objects.requireNonNull;

import io.arrowbic.error.MappingException;
import io.arrowbic.internal.classes.ClassMembers;
import io.arrowbic.internal.classes.Member;
import io.arrowbic.internal.reflect.AccessorNames;
import io.arrowbic.internal.reflect.ClassFields;
import io.arrowbic.internal.reflect.HibernateObjects;
import io.arrowbic.internal.reflect.Implementations;
import io.arrowbic.internal.reflect.KotlinClasses;
import io.arrowbic.internal.reflect.MemberAccess;
import io.arrowbic.internal.reflect.Reflection;
import io.arrowbic.internal.reflect.SampleObjects;
import io.arrowbic.internal.reflect.SerialHooks;
import io.arrowbic.internal.reflect.ShownValues;
import io.arrowbic.value.ItemType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Tells a field that is not stored and holds state, which would be lost, from a cache. */
public final class TransientState {
  private static final String REMEDY =
      "Store the class through map(...). If the field is only a cache, say so with @Column(ignore = true), or with column(...) on the builder.";

  private TransientState() {}

  /** Refuses a class whose objects no copy of the stored fields could stand for. */
  public static void refuse(ItemType owner, ClassMembers members) {
    Class<?> type = owner.raw();
    List<Field> state = ClassFields.of(type);
    for (Field field :
        ClassFields.declaredFields(type).filter(field -> !state.contains(field)).toList()) {
      if (members.declares(type, field) && !members.options(type, field).ignored()) {
        throw MappingException.within(
            "." + field.getName(),
            new MappingException(
                "a column is declared for a static or transient field, which is never stored",
                "Remove the declaration, or the modifier."));
      }
    }
    List<Member> all = members.of(owner);
    if (SharedInstances.of(type, all, members).isPresent()) {
      return;
    } else if (!undeclared(owner, members).isEmpty()
        && ((all.isEmpty() && Implementations.publicType(type).isEmpty())
            || SerialHooks.writesItself(type))) {
      throw new MappingException(
          type.getName() + " keeps its state in transient fields, which are not stored", REMEDY);
    } else if (SerialHooks.isReplaced(type) && !ClassFields.hasEquals(type)) {
      throw new MappingException(
          type.getName()
              + " has no equals, and only its writeReplace knows which object should come back",
          "Give it an equals, or store the class through map(...).");
    }
  }

  /** The fields that are neither stored nor marked as dispensable. */
  private static List<Field> undeclared(ItemType owner, ClassMembers members) {
    List<@Nullable Field> known =
        members.of(owner).stream().map(member -> member.access().field()).toList();
    return ClassFields.instanceFields(owner.raw())
        .filter(
            field ->
                !known.contains(field)
                    && !KotlinClasses.isLazy(field)
                    && !HibernateObjects.isInternal(field))
        .filter(
            field ->
                !members.options(owner.raw(), field).ignored()
                    && !members.verdict(owner, field).leftOut())
        .toList();
  }

  /** For each such field, the check of an item against its copy. */
  static List<WriteCheck.Comparison> checks(
      ItemType owner, ClassMembers members, Likeness likeness) {
    Class<?> type = owner.raw();
    List<Field> undeclared = undeclared(owner, members);
    if (undeclared.isEmpty()) {
      return List.of();
    }
    List<Member> all = members.of(owner);
    boolean whole = all.stream().noneMatch(member -> member.options().ignored());
    boolean restored = SerialHooks.restoresItself(type) || SerialHooks.writesItself(type);
    boolean hasEquals = ClassFields.hasEquals(type);
    BiConsumer<Object, Object> loader = loader(type, members.stored(owner));
    List<WriteCheck.Comparison> checks = new ArrayList<>();
    for (Field field : undeclared) {
      MemberAccess access = new MemberAccess.OfField(field);
      // The compiler's own fields hold what a class has captured, or what it delegates to.
      boolean isState = restored || field.isSynthetic();
      BiConsumer<Object, Object> check =
          (item, copy) -> {
            if (Objects.equals(access.get(item), access.get(copy))) {
              return;
            } else if (!field.getType().isPrimitive()) {
              loader.accept(item, copy);
            }
            if (isState
                ? !likeness.holds(access.get(item), access.get(copy))
                    && !isRenewed(access.get(item), access.get(copy))
                : hasEquals && !isEqual(item, copy, all, whole, field.getType() == int.class)) {
              throw new MappingException(
                  "the "
                      + type.getSimpleName()
                      + " would not come back equal without the value of a transient or captured field, such as "
                      + field.getName(),
                  REMEDY);
            }
          };
      checks.add(Handles.unlessSame(access.getter(), access.getter(), check));
    }
    return checks;
  }

  /** Whether the copy has a lock or a list of listeners of its own, which has no value to lose. */
  private static boolean isRenewed(@Nullable Object held, @Nullable Object again) {
    return held != null
        && again != null
        && held.getClass() == again.getClass()
        && held.getClass().getName().matches("java\\.(beans|util\\.concurrent\\.locks)\\..*");
  }

  /**
   * If need be, the copy gets the item's own values, so that only the transient ones can differ.
   */
  private static boolean isEqual(
      Object item, Object copy, List<Member> all, boolean whole, boolean mayBeHash) {
    if (whole && item.equals(copy) && (!mayBeHash || item.hashCode() == copy.hashCode())) {
      return true;
    }
    for (Member member : all) {
      Field field = member.access().field();
      if (field != null) {
        Reflection.set(field, copy, new MemberAccess.OfField(field).get(item));
      }
    }
    // A hash that the constructor has computed would lack the ignored values.
    return item.equals(copy) && (!mayBeHash || !whole || item.hashCode() == copy.hashCode());
  }

  /**
   * Asks the getter of a field that is null, where a copy could not answer: the item may have what
   * it takes to load the value, which is then stored.
   */
  private static BiConsumer<Object, Object> loader(Class<?> type, List<Member> stored) {
    Map<Method, MemberAccess> getters = new HashMap<>();
    for (Method method :
        ClassFields.methods(type).filter(method -> method.getParameterCount() == 0).toList()) {
      Field field = AccessorNames.fieldOf(method, type);
      if (field != null
          && !field.getType().isPrimitive()
          && stored.stream().anyMatch(member -> field.equals(member.access().field()))) {
        getters.put(method, MemberAccess.of(field));
      }
    }
    return (item, copy) -> getters.forEach((getter, field) -> load(item, copy, getter, field));
  }

  private static void load(Object item, Object copy, Method getter, MemberAccess access) {
    if (access.get(item) != null) {
      return;
    }
    Field field = requireNonNull(access.field());
    if (!answers(getter, copy)
        && access.get(copy) == null
        && answers(getter, item)
        && access.get(item) == null) {
      throw MappingException.within(
          "." + field.getName(),
          new MappingException(
              "the field is null, and its getter takes the value from state that is not stored",
              "Put the value into the field, or store the class through map(...)."));
    }
    Reflection.set(field, copy, access.get(item));
  }

  private static boolean answers(Method getter, Object target) {
    return !ShownValues.pieces(SampleObjects.call(getter, target).orElse(null)).isEmpty();
  }
}
