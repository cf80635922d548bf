package io.arrowbic.internal.reflect;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Gets at the state of Hibernate's proxies and enhanced entities, by names, with no dependency. */
public final class HibernateObjects {
  private static final String PREFIX = "$$_hibernate_";

  private static final ClassValue<Optional<UnaryOperator<Object>>> TARGETS =
      Reflection.byClass(
          type ->
              ClassFields.ancestors(type)
                  .filter(parent -> parent.getName().equals("org.hibernate.proxy.HibernateProxy"))
                  .findFirst()
                  .map(HibernateObjects::target));

  private HibernateObjects() {}

  private static UnaryOperator<Object> target(Class<?> proxy) {
    Method initializer = Reflection.method(proxy, "getHibernateLazyInitializer");
    Method entity = Reflection.method(initializer.getReturnType(), "getImplementation");
    return Reflection.function(
        MethodHandles.filterReturnValue(Reflection.handle(initializer), Reflection.handle(entity)));
  }

  public static boolean isProxy(Class<?> type) {
    return TARGETS.get(type).isPresent();
  }

  /** The entity behind a proxy, which is loaded if need be; any other object as it is. */
  public static Object unproxied(Object value) {
    return TARGETS.get(value.getClass()).map(target -> target.apply(value)).orElse(value);
  }

  /** Whether enhancement has added a field. */
  public static boolean isInternal(Field field) {
    return field.getName().startsWith(PREFIX);
  }

  /** The method through which an enhanced class reads a field, and loads it first. */
  static Optional<Method> reader(Field field) {
    Class<?> owner = field.getDeclaringClass();
    return Stream.of(owner.getInterfaces())
            .anyMatch(type -> type.getName().startsWith("org.hibernate."))
        ? Stream.of(owner.getDeclaredMethods())
            .filter(method -> method.getName().equals(PREFIX + "read_" + field.getName()))
            .findFirst()
        : Optional.empty();
  }
}
