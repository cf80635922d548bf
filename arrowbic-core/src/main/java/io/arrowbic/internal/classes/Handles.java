package io.arrowbic.internal.classes;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Builds the method handles that check each object. The JIT inlines them into a row's encoder. */
final class Handles {
  private static final MethodType CHECK = methodType(void.class, Object.class, Object.class);

  private Handles() {}

  static MethodHandle of(BiConsumer<Object, Object> check) {
    return virtual(BiConsumer.class, "accept", CHECK).bindTo(check);
  }

  static MethodHandle of(Function<Object, ? extends @Nullable Object> function) {
    return virtual(Function.class, "apply", MethodType.genericMethodType(1)).bindTo(function);
  }

  static MethodHandle test(Predicate<Object> test) {
    return virtual(Predicate.class, "test", methodType(boolean.class, Object.class)).bindTo(test);
  }

  private static MethodHandle virtual(Class<?> owner, String name, MethodType type) {
    return Reflection.call(() -> MethodHandles.publicLookup().findVirtual(owner, name, type));
  }

  /** Runs a check of an item and its copy only if a getter gives another object for each. */
  static MethodHandle unlessSame(MethodHandle getter, MethodHandle check) {
    return MethodHandles.guardWithTest(same(getter, getter), MethodHandles.empty(CHECK), check);
  }

  /** Runs it only if two getters give other objects for the item, or one of them fails. */
  static MethodHandle unlessAgreed(MethodHandle first, MethodHandle second, MethodHandle check) {
    MethodHandle agree =
        MethodHandles.catchException(
            MethodHandles.permuteArguments(
                same(first, second), CHECK.changeReturnType(boolean.class), 0, 0),
            Exception.class,
            MethodHandles.empty(methodType(boolean.class, Exception.class)));
    return MethodHandles.guardWithTest(agree, MethodHandles.empty(CHECK), check);
  }

  private static MethodHandle same(MethodHandle first, MethodHandle second) {
    Class<?> held = first.type().returnType();
    Class<?> compared =
        !held.isPrimitive() || held != second.type().returnType()
            ? Object.class
            : held == float.class || held == double.class ? double.class : long.class;
    MethodType getter = methodType(compared, Object.class);
    return MethodHandles.filterArguments(
        Reflection.call(
            () ->
                MethodHandles.lookup()
                    .findStatic(
                        Handles.class, "isSame", methodType(boolean.class, compared, compared))),
        0,
        MethodHandles.explicitCastArguments(first, getter),
        MethodHandles.explicitCastArguments(second, getter));
  }

  static boolean isSame(@Nullable Object first, @Nullable Object second) {
    return first == second;
  }

  static boolean isSame(long first, long second) {
    return first == second;
  }

  static boolean isSame(double first, double second) {
    return Double.doubleToRawLongBits(first) == Double.doubleToRawLongBits(second);
  }
}
