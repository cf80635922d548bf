package io.arrowbic.internal.reflect;

import io.arrowbic.error.MappingException;
import java.lang.annotation.Annotation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How the objects of a class are made.
 *
 * @param constructor the constructor to call
 * @param arguments the member for each of its parameters; the other members are set afterwards
 */
public record Creator(Constructor<?> constructor, List<Member> arguments) {
  // A method handle spends two of the JVM's 255 argument slots on itself and the new object.
  private static final int MAX_SLOTS = 253;

  public static Creator of(Class<?> type, List<Member> members) {
    if (type.isRecord()) {
      Class<?>[] parameters =
          members.stream().map(member -> member.field().getType()).toArray(Class<?>[]::new);
      if (slots(List.of(parameters)) > MAX_SLOTS) {
        throw new MappingException(
            type.getSimpleName() + " has more components than a method handle can pass",
            "Move some of them into a nested record.");
      }
      return new Creator(Reflection.call(() -> type.getDeclaredConstructor(parameters)), members);
    }
    // A final field is best given to the constructor; where there is none, the plainest one serves.
    boolean immutable =
        members.stream().anyMatch(member -> Modifier.isFinal(member.field().getModifiers()));
    Comparator<Creator> preference =
        Comparator.<Creator, Boolean>comparing(creator -> !immutable && creator.arguments.isEmpty())
            .thenComparing(creator -> creator.arguments.size())
            .thenComparing(creator -> creator.constructor.toString());
    return Stream.of(type.getDeclaredConstructors())
        .filter(constructor -> !constructor.isSynthetic())
        .flatMap(constructor -> matching(constructor, members).stream())
        .max(preference)
        .orElseThrow(() -> unusable(type));
  }

  /** The argument slots that parameters of these classes take up. */
  public static int slots(List<Class<?>> parameters) {
    return parameters.stream()
        .mapToInt(type -> type == long.class || type == double.class ? 2 : 1)
        .sum();
  }

  public MethodHandle handle() {
    return Reflection.call(
            () -> MethodHandles.lookup().unreflectConstructor(Reflection.open(constructor)))
        .asFixedArity();
  }

  private static Optional<Creator> matching(Constructor<?> constructor, List<Member> members) {
    List<String> names = parameterNames(constructor);
    Class<?>[] types = constructor.getParameterTypes();
    List<Member> arguments = new ArrayList<>();
    for (int i = 0; i < Math.min(names.size(), types.length); i++) {
      for (Member member : members) {
        if (member.name().equals(names.get(i)) && types[i].isAssignableFrom(member.type().raw())) {
          arguments.add(member);
          break;
        }
      }
    }
    return arguments.size() == types.length && slots(List.of(types)) <= MAX_SLOTS
        ? Optional.of(new Creator(constructor, arguments))
        : Optional.empty();
  }

  private static List<String> parameterNames(Constructor<?> constructor) {
    // Found by name, because the annotation lives in java.desktop, which a service may leave out.
    for (Annotation annotation : constructor.getAnnotations()) {
      if (annotation.annotationType().getName().equals("java.beans.ConstructorProperties")) {
        return List.of(
            (String[])
                Reflection.call(
                    () -> annotation.annotationType().getMethod("value").invoke(annotation)));
      }
    }
    return Stream.of(constructor.getParameters())
        .filter(Parameter::isNamePresent)
        .map(Parameter::getName)
        .toList();
  }

  private static MappingException unusable(Class<?> type) {
    return type.getEnclosingClass() != null && !Modifier.isStatic(type.getModifiers())
        ? new MappingException(
            type.getName() + " is an inner class, which needs the scope around it",
            "Make it a static nested class or a record.")
        : new MappingException(
            type.getSimpleName() + " has no constructor that Arrowbic can call",
            "Add one with no arguments, or one whose parameters are named as the fields are (compile"
                + " with -parameters, or annotate it with @ConstructorProperties), or store the"
                + " class through map(...).");
  }
}
