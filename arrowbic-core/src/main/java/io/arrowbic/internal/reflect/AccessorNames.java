package io.arrowbic.internal.reflect;

import io.arrowbic.internal.util.Boxes;
import io.arrowbic.internal.util.NameSpelling;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the field that a getter or a setter is named after, as people, Lombok and Kotlin do it. */
public final class AccessorNames {
  private static final ClassValue<Map<Method, Optional<Field>>> FOUND =
      Reflection.byClass(type -> new ConcurrentHashMap<>());

  private AccessorNames() {}

  /** Among the fields of a class; of two with one name, the subclass's. */
  public static @Nullable Field fieldOf(Method method, Class<?> type) {
    return FOUND
        .get(type)
        .computeIfAbsent(method, key -> find(method, ClassFields.instanceFields(type).toList()))
        .orElse(null);
  }

  private static Optional<Field> find(Method method, List<Field> fields) {
    boolean sets = method.getParameterCount() == 1 && method.getName().startsWith("set");
    if (Modifier.isStatic(method.getModifiers())
        || (!sets && (method.getParameterCount() > 0 || method.getReturnType() == void.class))) {
      return Optional.empty();
    }
    String name = name(method);
    String property = property(method);
    String loose = NameSpelling.loose(property);
    Class<?> passed = sets ? method.getParameterTypes()[0] : method.getReturnType();
    return Stream.<Predicate<Field>>of(
            field -> field.getName().equals(name) && fits(method, passed, field),
            // Such a getter is the field's whatever it gives, while isDeleted() may be a helper.
            field ->
                field.getName().equalsIgnoreCase(property)
                    && (name.startsWith("get") || fits(method, passed, field)),
            field ->
                fits(method, passed, field)
                    && Stream.of(
                            field.getName(),
                            undecorated(field.getName()),
                            field.getName().replaceFirst("^is(?=[A-Z])", ""))
                        .anyMatch(bare -> NameSpelling.loose(bare).equals(loose)))
        .flatMap(test -> fields.stream().filter(test).reduce((inherited, own) -> own).stream())
        .findFirst();
  }

  /** The method's name with no get, is or set before it. */
  public static String property(Method method) {
    return name(method).replaceFirst("^(get|is|set)(?=[^a-z])", "");
  }

  /** A field's name with no underscore or m before it, and no underscore behind. */
  public static String undecorated(String field) {
    String bare = field.replaceAll("^(m?_|m(?=[A-Z]))(?=.)|(?<=.)_$", "");
    return bare.isEmpty() ? field : Character.toLowerCase(bare.charAt(0)) + bare.substring(1);
  }

  /** Kotlin adds a hash to the name of a method that takes or gives a value class. */
  private static String name(Method method) {
    return method.getName().split("-", -1)[0];
  }

  /** Immutables keeps what is inside an Optional, and Kotlin what is inside a value class. */
  private static boolean fits(Method method, Class<?> type, Field field) {
    Class<?> passed = Boxes.box(type);
    Class<?> held = Boxes.box(field.getType());
    return passed.isAssignableFrom(held)
        || held.isAssignableFrom(passed)
        || passed.getSimpleName().startsWith("Optional")
        || method.getName().contains("-");
  }
}
