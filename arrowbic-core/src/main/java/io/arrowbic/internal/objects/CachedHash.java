package io.arrowbic.internal.objects;

import static java.util.Objects.requireNonNull;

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
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Refuses an object whose stored field holds its hash. That of an enum or a class is another in
 * each JVM, so a map that was read elsewhere would not find the object among its keys.
 */
final class CachedHash {
  private CachedHash() {}

  /** A check for each field that {@code hashCode} returns, which may also be an id. */
  static List<Consumer<Object>> checks(Class<?> type, List<Member> stored) {
    List<Member> numbers =
        stored.stream()
            .filter(member -> member.access().field() != null)
            .filter(
                member -> List.of(Integer.class, Long.class).contains(member.type().boxed().raw()))
            .toList();
    Method hashCode = Reflection.method(type, "hashCode");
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
        .map(member -> check(type, member, stored, hashCode))
        .toList();
  }

  /**
   * It is a cache if an object that is made without it arrives at the same from its other values,
   * or if another number in it leaves the object equal.
   */
  private static Consumer<Object> check(
      Class<?> type, Member hash, List<Member> stored, Method hashCode) {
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

    UnaryOperator<Object> copier = Loans.guarding(others, source -> without.copier(others, source));
    Function<@Nullable Object, Optional<Object>> copies =
        item -> {
          try {
            return Optional.ofNullable(item).map(copier);
          } catch (RuntimeException anotherUse) {
            // That constructor is not the reader's, and may refuse what the reader's takes.
            return Optional.empty();
          }
        };
    List<Object> sampled =
        Stream.of(0, 1)
            .flatMap(variant -> copies.apply(SampleObjects.of(type, variant, null)).stream())
            .flatMap(copy -> SampleObjects.call(hashCode, copy).stream())
            .toList();
    boolean isDefault = sampled.size() == 2 && sampled.get(0).equals(sampled.get(1));
    return item -> {
      Object held = hash.get(item);
      Object copy = held == null || held.hashCode() == 0 ? null : copies.apply(item).orElse(null);
      if (held == null || copy == null) {
        return;
      }
      boolean computed =
          !isDefault && SampleObjects.call(hashCode, copy).equals(Optional.of(held.hashCode()));
      if (computed || (!type.isRecord() && isEqualWithAnother(item, copy, hash, held))) {
        throw MappingException.within(
            "." + hash.name(),
            new MappingException(
                "the field holds the object's hash, which may be another in the JVM that reads it",
                computed && !type.isRecord()
                    ? "Make it transient, or declare @Column(ignore = true), so that it is computed again."
                    : "Compute it in hashCode(), or store the class through map(...)."));
      }
    };
  }

  private static boolean isEqualWithAnother(Object item, Object copy, Member hash, Object held) {
    Reflection.set(
        requireNonNull(hash.access().field()),
        copy,
        held instanceof Long wide ? (Object) (wide + 1) : (Object) (held.hashCode() + 1));
    return item.equals(copy);
  }
}
