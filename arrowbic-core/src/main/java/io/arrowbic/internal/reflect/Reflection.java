package io.arrowbic.internal.reflect;

import io.arrowbic.error.MappingException;
import java.lang.annotation.Annotation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objenesis.instantiator.ObjectInstantiator;
import org.objenesis.strategy.StdInstantiatorStrategy;

/** Reflective calls, with their checked exceptions turned into ours. */
public final class Reflection {
  private static final ClassValue<ObjectInstantiator<?>> BLANKS =
      byClass(new StdInstantiatorStrategy()::newInstantiatorOf);

  private Reflection() {}

  /** A reflective call. */
  public interface Call<T> {
    T run() throws ReflectiveOperationException;
  }

  public static <T> T call(Call<T> call) {
    try {
      return call.run();
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw MappingException.within("", Objects.requireNonNullElse(e.getCause(), e));
    } catch (ReflectiveOperationException e) {
      throw MappingException.within("", e);
    }
  }

  /** A public method that the class is known to have. */
  public static Method method(Class<?> owner, String name, Class<?>... parameters) {
    return call(() -> owner.getMethod(name, parameters));
  }

  /** Remembers what a function gives for each class, and keeps no class alive. */
  public static <V> ClassValue<V> byClass(Function<Class<?>, V> function) {
    return new ClassValue<>() {
      @Override
      protected V computeValue(Class<?> type) {
        return function.apply(type);
      }
    };
  }

  /** An object on which no constructor has run, so that every field is null or zero. */
  public static Object blank(Class<?> type) {
    return BLANKS.get(type).newInstance();
  }

  public static Object create(Constructor<?> constructor, @Nullable Object... arguments) {
    return call(() -> constructor.newInstance(arguments));
  }

  public static void set(Field field, Object owner, @Nullable Object value) {
    call(
        () -> {
          open(field).set(owner, value);
          return owner;
        });
  }

  public static MethodHandle handle(Executable code) {
    return call(() ->
            code instanceof Method method
                ? MethodHandles.lookup().unreflect(open(method))
                : MethodHandles.lookup().unreflectConstructor(open((Constructor<?>) code)))
        .asFixedArity();
  }

  /** A handle of one argument as a function, which words what the user's code throws. */
  public static UnaryOperator<Object> function(MethodHandle handle) {
    MethodHandle erased = handle.asType(MethodType.genericMethodType(1));
    return argument -> {
      try {
        return erased.invokeExact(argument);
      } catch (RuntimeException | Error e) {
        throw e;
      } catch (Throwable checked) {
        throw MappingException.within("", checked);
      }
    };
  }

  /** A handle that does nothing, and gives null, where one of its arguments is null. */
  public static MethodHandle unlessNull(MethodHandle handle, int argument) {
    MethodType type = handle.type();
    MethodHandle isNull =
        handle(method(Objects.class, "isNull", Object.class))
            .asType(MethodType.methodType(boolean.class, type.parameterType(argument)));
    return MethodHandles.guardWithTest(
        MethodHandles.dropArguments(isNull, 0, type.parameterList().subList(0, argument)),
        MethodHandles.empty(type),
        handle);
  }

  /** An element of an annotation whose class is not ours to depend on. */
  public static Object attribute(Annotation annotation, String name) {
    return call(() -> annotation.annotationType().getMethod(name).invoke(annotation));
  }

  /** A class that another's loader knows. The name must come from code, never from a file. */
  public static Optional<Class<?>> beside(Class<?> neighbour, String name) {
    try {
      return Optional.of(Class.forName(name, false, neighbour.getClassLoader()));
    } catch (ClassNotFoundException absent) {
      // Whether the class is there is the question.
      return Optional.empty();
    }
  }

  /** The class of a value as source code knows it: for an enum constant with a body, the enum. */
  public static Class<?> classOf(Object value) {
    return value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass();
  }

  public static <M extends AccessibleObject & java.lang.reflect.Member> M open(M member) {
    if (!member.trySetAccessible()) {
      Class<?> owner = member.getDeclaringClass();
      throw new MappingException(
          "the module " + owner.getModule().getName() + " does not open " + owner.getName(),
          "Add \"opens "
              + owner.getPackageName()
              + ";\" to its module-info.java, or store the class through map(...).");
    }
    return member;
  }

  /** Whether the packages of two classes begin with the same two words. */
  public static boolean haveSameMakers(Class<?> first, Class<?> second) {
    return makers(first).equals(makers(second));
  }

  private static List<String> makers(Class<?> type) {
    return Stream.of(type.getPackageName().split("\\.", -1)).limit(2).toList();
  }

  /** Whether a class belongs to the JDK, whose fields are not ours to read. */
  public static boolean isPlatform(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null || loader.equals(ClassLoader.getPlatformClassLoader());
  }
}
