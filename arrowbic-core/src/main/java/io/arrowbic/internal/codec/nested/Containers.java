package io.arrowbic.internal.codec.nested;

import io.arrowbic.internal.reflect.ClassFields;
import io.arrowbic.internal.reflect.Reflection;
import io.arrowbic.internal.util.Unchecked;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the collection or map that a declared type asks for. */
public final class Containers {
  // Each is equal to any other of its kind with the same contents, and keeps the stored order.
  private static final List<Class<?>> STAND_INS =
      List.of(
          ArrayList.class,
          LinkedHashSet.class,
          TreeSet.class,
          LinkedList.class,
          ConcurrentSkipListSet.class,
          LinkedHashMap.class,
          TreeMap.class,
          ConcurrentHashMap.class,
          ConcurrentSkipListMap.class);

  private Containers() {}

  /** Whether empty instances of a type can be made, and its elements are all that it holds. */
  public static boolean canMake(Class<?> declared) {
    return declared == EnumSet.class
        || declared == EnumMap.class
        || constructor(declared).isPresent();
  }

  /** Makes a collection for a number of elements. */
  public static IntFunction<Collection<@Nullable Object>> collections(
      Class<?> declared, Class<?> element) {
    if (declared.isAssignableFrom(ArrayList.class)) {
      return ArrayList::new;
    } else if (declared.isAssignableFrom(LinkedHashSet.class)) {
      return size -> new LinkedHashSet<>(size + size / 3 + 1);
    }
    return declared == EnumSet.class
        ? size -> Unchecked.cast(EnumSet.noneOf(Unchecked.<Class<DayOfWeek>>cast(element)))
        : maker(declared);
  }

  /** Makes a map for a number of entries. */
  public static IntFunction<Map<Object, @Nullable Object>> maps(Class<?> declared, Class<?> key) {
    if (declared.isAssignableFrom(LinkedHashMap.class)) {
      return size -> new LinkedHashMap<>(size + size / 3 + 1);
    }
    return declared == EnumMap.class
        ? size -> Unchecked.cast(new EnumMap<>(Unchecked.<Class<DayOfWeek>>cast(key)))
        : maker(declared);
  }

  private static <C> IntFunction<C> maker(Class<?> declared) {
    Constructor<?> constructor = constructor(declared).orElseThrow();
    return size -> {
      // A subclass may fill itself, and what it put there is among the stored elements already.
      Object container = Reflection.create(constructor);
      if (container instanceof Map<?, ?> map) {
        map.clear();
      } else {
        ((Collection<?>) container).clear();
      }
      return Unchecked.cast(container);
    };
  }

  private static Optional<Constructor<?>> constructor(Class<?> declared) {
    Class<?> made =
        STAND_INS.stream().filter(declared::isAssignableFrom).findFirst().orElse(declared);
    if (ClassFields.instanceFields(made)
        .anyMatch(
            field -> !Reflection.isPlatform(field.getDeclaringClass()) && !field.isSynthetic())) {
      return Optional.empty();
    }
    return Stream.of(made.getDeclaredConstructors())
        .filter(
            constructor ->
                !Modifier.isAbstract(made.getModifiers())
                    && constructor.getParameterCount() == 0
                    && constructor.trySetAccessible())
        .findFirst();
  }
}
