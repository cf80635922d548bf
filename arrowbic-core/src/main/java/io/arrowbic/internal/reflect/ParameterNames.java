package io.arrowbic.internal.reflect;

import java.lang.annotation.Annotation;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.List;
import java.util.stream.Stream;

/** Finds the names of parameters, where the compiler or an annotation has kept them. */
public final class ParameterNames {
  private ParameterNames() {}

  /** Whether a field may have one value, which its declaration gives. */
  public static boolean mayBeConstant(Field field) {
    return Modifier.isFinal(field.getModifiers())
        && (field.getType().isPrimitive() || field.getType() == String.class)
        && Stream.of(field.getDeclaringClass().getDeclaredConstructors())
            .noneMatch(code -> of(code).contains(field.getName()));
  }

  /** The empty string if the name is not known. */
  public static String of(Executable code, int index) {
    List<String> names = of(code);
    return index < names.size() ? names.get(index) : "";
  }

  public static List<String> of(Executable code) {
    // Found by name, because the annotation lives in java.desktop, which a service may leave out.
    for (Annotation annotation : code.getAnnotations()) {
      if (annotation.annotationType().getName().equals("java.beans.ConstructorProperties")) {
        return List.of((String[]) Reflection.attribute(annotation, "value"));
      }
    }
    Class<?> owner = code.getDeclaringClass();
    KotlinReflection.Primary primary =
        KotlinClasses.isReflected(owner) ? KotlinReflection.primary(owner) : null;
    return primary != null && primary.constructor().equals(code)
        ? primary.names()
        : Stream.of(code.getParameters())
            .filter(Parameter::isNamePresent)
            .map(Parameter::getName)
            .toList();
  }
}
