package io.arrowbic.internal.reflect;

import java.io.Externalizable;
import java.io.Serializable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The methods by which a class takes part in Java's serialization. */
public final class SerialHooks {
  private SerialHooks() {}

  /** The method that replaces an object that has been read, if there is one. */
  public static @Nullable Method resolver(Class<?> type) {
    return find(type, "readResolve", 0).map(Reflection::open).orElse(null);
  }

  /** A class that takes over its serial form does so because the default would lose something. */
  public static boolean writesItself(Class<?> type) {
    return Externalizable.class.isAssignableFrom(type)
        || find(type, "writeObject", 1).isPresent()
        || isReplaced(type);
  }

  /** Whether another object is written in its place, which says what comes back. */
  public static boolean isReplaced(Class<?> type) {
    return find(type, "writeReplace", 0).isPresent();
  }

  /** Whether it does more on being read than to get its fields back. */
  public static boolean restoresItself(Class<?> type) {
    return find(type, "readObject", 1).isPresent();
  }

  /** The hooks of AutoValue's and Immutables' classes do only what their builders do. */
  private static Optional<Method> find(Class<?> type, String name, int parameters) {
    return Serializable.class.isAssignableFrom(type) && Implementations.publicType(type).isEmpty()
        ? ClassFields.methods(type)
            .filter(
                method -> method.getName().equals(name) && method.getParameterCount() == parameters)
            .filter(method -> !Modifier.isStatic(method.getModifiers()))
            .findFirst()
        : Optional.empty();
  }
}
