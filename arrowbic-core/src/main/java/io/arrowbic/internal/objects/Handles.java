package io.arrowbic.internal.objects;

import static java.lang.invoke.MethodType.methodType;

import io.arrowbic.internal.objects.WriteCheck.Comparison;
import io.arrowbic.internal.reflect.Reflection;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Builds the method handles that check each object. The JIT inlines them into a row's encoder. */
final class Handles {
  private static final MethodType TEST = methodType(boolean.class, Object.class, Object.class);

  private Handles() {}

  /** A comparison that every item gets in full. */
  static Comparison always(BiConsumer<Object, Object> check) {
    return new Comparison(MethodHandles.empty(TEST), check);
  }

  static MethodHandle of(Function<Object, ? extends @Nullable Object> function) {
    return Reflection.handle(Reflection.method(Function.class, "apply", Object.class))
        .bindTo(function);
  }

  /**
   * Runs a step before a handle. The step takes the handle's first argument, which is an object
   * that is being made, and its value of an index.
   */
  static MethodHandle before(MethodHandle rest, MethodHandle step, int value) {
    MethodType type = rest.type().changeReturnType(void.class);
    MethodType taken = methodType(void.class, type.parameterType(0), type.parameterType(value + 1));
    return MethodHandles.foldArguments(
        rest, MethodHandles.permuteArguments(step.asType(taken), type, 0, value + 1));
  }

  /** One that is needless where one getter gives for the item what another gives for the copy. */
  static Comparison unlessSame(
      MethodHandle ofItem, MethodHandle ofCopy, BiConsumer<Object, Object> check) {
    return new Comparison(same(ofItem, ofCopy), check);
  }

  /**
   * One that is needless where a getter gives for the copy one of the values that it was made of.
   */
  static Comparison unlessKept(int value, MethodHandle ofCopy, BiConsumer<Object, Object> check) {
    return new Comparison(
        value, same(MethodHandles.identity(ofCopy.type().erase().returnType()), ofCopy), check);
  }

  /** One that is needless where a field is null, whose getter might fill it, or that gives it. */
  static Comparison unlessAgreed(
      MethodHandle getter, MethodHandle field, BiConsumer<Object, Object> check) {
    MethodHandle agree = MethodHandles.permuteArguments(same(getter, field), TEST, 0, 0);
    if (field.type().returnType().isPrimitive()) {
      return new Comparison(agree, check);
    }
    MethodHandle isNull = same(field, MethodHandles.empty(MethodType.genericMethodType(1)));
    return new Comparison(MethodHandles.guardWithTest(isNull, isNull, agree), check);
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
        MethodHandles.explicitCastArguments(first, first.type().erase().changeReturnType(compared)),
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
