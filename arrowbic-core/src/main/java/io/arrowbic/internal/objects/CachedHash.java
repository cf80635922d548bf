package io.arrowbic.internal.objects;

import io.arrowbic.error.MappingException;
import io.arrowbic.internal.classes.Member;
import io.arrowbic.internal.reflect.Reflection;
import io.arrowbic.internal.reflect.SampleObjects;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * Refuses an object whose stored field holds its hash. That of an enum or a class is another in
 * each JVM, so a map that was read elsewhere would not find the object among its keys.
 */
final class CachedHash {
  private CachedHash() {}

  /** A check for each field that {@code hashCode} returns, which may also be an id. */
  static List<Consumer<Object>> checks(Class<?> type, List<Member> stored, Likeness likeness) {
    List<Member> numbers =
        stored.stream()
            .filter(member -> member.access().field() != null)
            .filter(
                member -> List.of(Integer.class, Long.class).contains(member.type().boxed().raw()))
            .toList();
    Method hashCode = Reflection.call(() -> type.getMethod("hashCode"));
    // Only the compiler's own hashCode of a record is final.
    if (stored.size() < 2
        || numbers.isEmpty()
        || Reflection.isPlatform(hashCode.getDeclaringClass())
        || (type.isRecord() && Modifier.isFinal(hashCode.getModifiers()))) {
      return List.of();
    }
    Object sample = SampleObjects.of(type, 0, null);
    Object hash = sample == null ? null : SampleObjects.call(hashCode, sample).orElse(null);
    return numbers.stream()
        .filter(
            member -> sample != null && Objects.equals(hash, Objects.hashCode(member.get(sample))))
        .map(member -> check(type, member, stored, hashCode, likeness))
        .toList();
  }

  /**
   * It is a cache if an object that is made without it arrives at the same, or does not miss it.
   */
  private static Consumer<Object> check(
      Class<?> type, Member hash, List<Member> stored, Method hashCode, Likeness likeness) {
    List<Member> others = stored.stream().filter(member -> !member.equals(hash)).toList();
    Optional<ObjectCreator> creator =
        Constructors.byPosition(type, others)
            .or(() -> Constructors.byNames(type, others))
            .filter(found -> !type.isRecord() || found.arguments().size() == others.size())
            .or(() -> type.isRecord() ? Optional.empty() : Optional.of(ObjectCreator.blank(type)));
    if (creator.isEmpty()) {
      return item -> {};
    }
    ObjectCreator without = creator.get();

    UnaryOperator<Object> guarded =
        Reflection.function(
            Loans.guarding(
                others,
                likeness,
                without.copier(others, member -> member.access().getter()),
                Reflection.function(
                        without.copier(others, member -> ObjectMaker.fromValues(others, member)))
                    ::apply));
    return item -> {
      int held = Objects.hashCode(hash.get(item));
      Object copy;
      try {
        // A small number is one that nothing has been put in yet.
        copy = held >= -1 && held <= 1 ? null : guarded.apply(item);
      } catch (RuntimeException anotherUse) {
        // That constructor is not the reader's, and may refuse what the reader's takes.
        copy = null;
      }
      Object again = copy == null ? null : SampleObjects.call(hashCode, copy).orElse(null);
      if (again != null && (again.equals(held) || item.equals(copy))) {
        throw MappingException.within(
            "." + hash.name(),
            new MappingException(
                "the field holds the object's hash, which may be another in the JVM that reads it",
                again.equals(held) && !type.isRecord()
                    ? "Make it transient, or declare @Column(ignore = true), so that it is computed again."
                    : "Compute it in hashCode(), or store the class through map(...)."));
      }
    };
  }
}
