package io.arrowbic.internal.reflect;

import io.arrowbic.error.MappingException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What can be told of Kotlin's classes without its reflection library, and whether that is there.
 */
public final class KotlinClasses {
  private static final boolean HAS_REFLECTION =
      Reflection.beside(KotlinClasses.class, "kotlin.reflect.full.KClasses")
          .filter(library -> KotlinClasses.class.getModule().canRead(library.getModule()))
          .isPresent();

  private static final ClassValue<UnaryOperator<@Nullable Object>> BOXES =
      Reflection.byClass(type -> Reflection.function(mangled(type, "box"))::apply);

  private KotlinClasses() {}

  public static boolean isKotlin(Class<?> type) {
    return Stream.of(type.getDeclaredAnnotations())
        .anyMatch(annotation -> annotation.annotationType().getName().equals("kotlin.Metadata"));
  }

  /** Whether {@link KotlinReflection} may be asked about a class. */
  public static boolean isReflected(Class<?> type) {
    return HAS_REFLECTION && isKotlin(type);
  }

  /** Whether a class is Kotlin's, and more could be known of it than is. */
  public static boolean lacksReflection(Class<?> type) {
    return !HAS_REFLECTION && isKotlin(type);
  }

  public static MappingException needsReflection(Class<?> type) {
    return new MappingException(
        type.getSimpleName()
            + " is a Kotlin class that cannot be stored without Kotlin's reflection library",
        "Add the dependency org.jetbrains.kotlin:kotlin-reflect, in the version of your Kotlin compiler.");
  }

  /** A field of a value class looks like one of the class inside it, and only its getter tells. */
  public static boolean hasValueClassField(Class<?> type) {
    return ClassFields.methods(type)
        .anyMatch(
            method ->
                method.getName().equals("box-impl")
                    || (method.getName().contains("-")
                        && AccessorNames.fieldOf(method, type) != null));
  }

  /** Whether a field is what {@code by lazy} keeps its result in. */
  public static boolean isLazy(Field field) {
    return field.getName().endsWith("$delegate") && field.getType().getName().equals("kotlin.Lazy");
  }

  public static boolean isValueClass(Class<?> type) {
    return isKotlin(type)
        && ClassFields.methods(type).anyMatch(method -> method.getName().equals("box-impl"));
  }

  /**
   * A method that Java cannot name, because Kotlin's compiler put a hyphen and a hash behind it.
   */
  public static MethodHandle mangled(Class<?> type, String name) {
    return Reflection.handle(
        ClassFields.methods(type)
            .filter(method -> method.getName().startsWith(name + "-"))
            .findFirst()
            .orElseThrow());
  }

  /** Makes an object of a value class from what is inside, with the checks of its initialiser. */
  public static MethodHandle constructor(Class<?> type, MemberAccess inside) {
    MethodHandle box = mangled(type, "box");
    Class<?> held = box.type().parameterType(0);
    MethodHandle check =
        Reflection.handle(Reflection.call(() -> type.getDeclaredMethod("constructor-impl", held)));
    MethodHandle toField = inside.toField();
    return MethodHandles.filterArguments(
        MethodHandles.filterReturnValue(check, box),
        0,
        toField.asType(toField.type().changeReturnType(held)));
  }

  /** Gives the integer inside a value class. */
  public static ToLongFunction<Object> bitsOf(Class<?> type) {
    UnaryOperator<Object> unbox = Reflection.function(mangled(type, "unbox"));
    return value -> ((Number) unbox.apply(value)).longValue();
  }

  /** Makes a value class around the low bits of a long. */
  public static LongFunction<Object> withBits(Class<?> type) {
    return Reflection.function(
            MethodHandles.explicitCastArguments(
                mangled(type, "box"), MethodType.methodType(Object.class, long.class)))
        ::apply;
  }

  /**
   * Through a field that holds the inside of a value class, as the objects of that class.
   *
   * @param nullable whether a null in the field is a null, and not an object around one
   */
  public record Unboxed(Field field, Class<?> valueClass, boolean nullable)
      implements MemberAccess {
    @Override
    public MethodHandle getter() {
      return MethodHandles.filterReturnValue(
          new OfField(field).getter(), passingNull(mangled(valueClass, "box")));
    }

    @Override
    public MethodHandle setter() {
      return MethodHandles.filterArguments(new OfField(field).setter(), 1, toField());
    }

    @Override
    public MethodHandle toField() {
      return passingNull(mangled(valueClass, "unbox"));
    }

    @Override
    public @Nullable Object get(Object owner) {
      Object inside = new OfField(field).get(owner);
      return inside == null && nullable ? null : BOXES.get(valueClass).apply(inside);
    }

    private MethodHandle passingNull(MethodHandle conversion) {
      return nullable ? Reflection.unlessNull(conversion, 0) : conversion;
    }
  }
}
