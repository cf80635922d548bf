package io.arrowbic.internal.objects;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.AnnotationIntrospector.ReferenceProperty;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.classes.ClassMembers;
import io.arrowbic.internal.classes.Member;
import io.arrowbic.internal.reflect.ClassFields;
import io.arrowbic.internal.reflect.HibernateObjects;
import io.arrowbic.internal.reflect.JpaAnnotations;
import io.arrowbic.internal.reflect.MemberAccess;
import io.arrowbic.internal.reflect.Reflection;
import io.arrowbic.internal.util.Unchecked;
import io.arrowbic.value.ItemType;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Gives the children of an object their parent again, as {@code @JsonManagedReference} and JPA's
 * {@code mappedBy} ask.
 */
final class BackReferences {
  private final ClassMembers members;

  /** The managed sets of each class whose objects may hash by their parent. */
  private final ClassValue<List<Member>> managedSets = Reflection.byClass(this::findManagedSets);

  /** A managed member, and the fields of each class of child that point back. */
  private record Link(Member children, ClassValue<List<Field>> ends) {}

  private BackReferences(ClassMembers members) {
    this.members = members;
  }

  /** What to do with each object that is made, if anything. It gives the object back. */
  static Optional<UnaryOperator<Object>> of(
      Class<?> type, List<Member> stored, ClassMembers members) {
    BackReferences references = new BackReferences(members);
    List<Link> links =
        stored.stream()
            .map(member -> references.linkOf(type, member))
            .filter(Objects::nonNull)
            .toList();
    return links.isEmpty()
        ? Optional.empty()
        : Optional.of(
            parent -> {
              links.forEach(link -> references.link(parent, link));
              return parent;
            });
  }

  /** The checks that each child of a {@code mappedBy} has the parent that it will be given. */
  static List<WriteCheck.Comparison> checks(
      Class<?> type, List<Member> stored, ClassMembers members) {
    List<WriteCheck.Comparison> checks = new ArrayList<>();
    for (Member member : stored) {
      String name = mappedBy(type, member, members);
      if (name != null) {
        // A field that the user has left out of the child is not stored, so it needs no check.
        ClassValue<List<MemberAccess>> ends =
            ends(
                (child, field) ->
                    JpaAnnotations.pointsBack(field, name)
                        && !members.verdict(ItemType.of(child), field).leftOut(),
                MemberAccess::of);
        checks.add(Handles.always((parent, copy) -> check(parent, member, ends)));
      }
    }
    return checks;
  }

  private static @Nullable String mappedBy(Class<?> type, Member member, ClassMembers members) {
    return members.jackson().enabled() && !ClassFields.isWrapper(type)
        ? JpaAnnotations.mappedBy(member.type())
        : null;
  }

  private static void check(Object parent, Member children, ClassValue<List<MemberAccess>> ends) {
    try {
      for (Object held : elements(children.get(parent))) {
        Object child = held == null ? null : HibernateObjects.unproxied(held);
        for (MemberAccess end :
            child == null ? List.<MemberAccess>of() : ends.get(child.getClass())) {
          Object own = end.get(requireNonNull(child));
          if (own == null || !Objects.equals(parent, HibernateObjects.unproxied(own))) {
            throw new MappingException(
                "a child has "
                    + (own == null ? "null" : "another object")
                    + " in the field that mappedBy names, and would come back with this parent there",
                "Set that field of each child to its parent, or declare @Column(ignore = true) for it.");
          }
        }
      }
    } catch (RuntimeException e) {
      throw MappingException.within("." + children.name(), e);
    }
  }

  private List<Member> findManagedSets(Class<?> type) {
    return ClassFields.isPlainObject(type) && ClassFields.hasEquals(type)
        ? members.stored(ItemType.of(type)).stream()
            .filter(
                member ->
                    Set.class.isAssignableFrom(member.type().raw()) && linkOf(type, member) != null)
            .toList()
        : List.of();
  }

  private @Nullable Link linkOf(Class<?> type, Member member) {
    Field own = member.access().field();
    String managed =
        own == null ? null : reference(type, own, ReferenceProperty.Type.MANAGED_REFERENCE);
    String mappedBy = mappedBy(type, member, members);
    return managed == null && mappedBy == null
        ? null
        : new Link(
            member,
            ends(
                (child, field) ->
                    (JpaAnnotations.pointsBack(field, mappedBy)
                            && field.getType().isAssignableFrom(type)
                            && !members.options(child, field).ignored())
                        || (managed != null
                            && managed.equals(
                                reference(child, field, ReferenceProperty.Type.BACK_REFERENCE))),
                field -> field));
  }

  private @Nullable String reference(Class<?> type, Field field, ReferenceProperty.Type end) {
    return members
        .jackson()
        .of(type)
        .map(known -> known.properties().reference(field, end))
        .orElse(null);
  }

  private static <E> ClassValue<List<E>> ends(
      BiPredicate<Class<?>, Field> pointsBack, Function<Field, E> form) {
    return Reflection.byClass(
        child ->
            ClassFields.of(child).stream()
                .filter(field -> !child.isRecord() && pointsBack.test(child, field))
                .map(form)
                .toList());
  }

  private void link(Object parent, Link link) {
    Deque<Object> changed = new ArrayDeque<>();
    for (Object child : elements(link.children.get(parent))) {
      if (child != null) {
        link.ends.get(child.getClass()).forEach(end -> Reflection.set(end, child, parent));
        changed.add(child);
      }
    }
    refill(parent, link.children);
    // A child's hash may be part of those of its own children, and so on down.
    for (Object owner = changed.poll(); owner != null; owner = changed.poll()) {
      for (Member set : managedSets.get(owner.getClass())) {
        if (refill(owner, set)) {
          elements(set.get(owner)).stream().filter(child -> child != null).forEach(changed::add);
        }
      }
    }
  }

  /** Fills a set again if it no longer finds its elements, and tells whether it did. */
  private static boolean refill(Object owner, Member member) {
    if (!(member.get(owner) instanceof Set<?> held)) {
      return false;
    }
    Set<@Nullable Object> fresh;
    try {
      if (held.stream().allMatch(held::contains)) {
        return false;
      }
      fresh = new LinkedHashSet<>(held);
    } catch (StackOverflowError endless) {
      // The parent and its children hash by each other, so no set could find them.
      return false;
    }
    try {
      held.clear();
      Unchecked.<Set<@Nullable Object>>cast(held).addAll(fresh);
    } catch (UnsupportedOperationException immutable) {
      // A new set takes its place, if the field can be set.
      Field field = member.access().field();
      if (field == null
          || owner instanceof Record
          || !field.getType().isAssignableFrom(Set.class)) {
        throw MappingException.within(
            "." + member.name(),
            new MappingException(
                "the set cannot be changed, and does not find its elements once they have their parent",
                "Leave the field that points back out of their equals and hashCode."));
      }
      Reflection.set(field, owner, Collections.unmodifiableSet(fresh));
    }
    return true;
  }

  private static Collection<?> elements(@Nullable Object held) {
    if (held instanceof Collection<?> elements) {
      return elements;
    } else if (held instanceof Map<?, ?> map) {
      return map.values();
    } else if (held instanceof Optional<?> optional) {
      return optional.stream().toList();
    }
    return held instanceof Object[] array ? Arrays.asList(array) : Collections.singleton(held);
  }
}
