package io.arrowbic.internal.reflect;

import io.arrowbic.value.ItemType;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Carries type arguments from a class to its subclasses. */
public final class Generics {
  private Generics() {}

  /** A subclass with the type arguments that the parent's imply, and what its field declares. */
  public static ItemType narrow(ItemType parent, Class<?> child) {
    if (child == parent.raw()) {
      return parent;
    }
    Map<Type, ItemType> found = new HashMap<>();
    for (Type above :
        Stream.concat(
                Stream.ofNullable(child.getGenericSuperclass()),
                Stream.of(child.getGenericInterfaces()))
            .toList()) {
      if (above instanceof ParameterizedType generic
          && parent.raw().isAssignableFrom((Class<?>) generic.getRawType())) {
        unify(generic, narrow(parent, (Class<?>) generic.getRawType()), found);
      }
    }
    List<ItemType> arguments =
        Stream.of(child.getTypeParameters())
            .map(variable -> found.getOrDefault(variable, ItemType.of(Object.class)))
            .toList();
    return new ItemType(
        child, arguments, parent.options(), parent.annotations(), parent.required());
  }

  private static void unify(Type pattern, ItemType actual, Map<Type, ItemType> found) {
    if (pattern instanceof TypeVariable<?>) {
      found.put(pattern, actual);
    } else if (pattern instanceof ParameterizedType generic) {
      Type[] patterns = generic.getActualTypeArguments();
      for (int i = 0; i < Math.min(patterns.length, actual.arguments().size()); i++) {
        unify(patterns[i], actual.arguments().get(i), found);
      }
    }
  }

  public static boolean mentionsVariable(Type type) {
    if (type instanceof ParameterizedType generic) {
      return Stream.of(generic.getActualTypeArguments()).anyMatch(Generics::mentionsVariable);
    } else if (type instanceof GenericArrayType array) {
      return mentionsVariable(array.getGenericComponentType());
    } else if (type instanceof WildcardType wildcard) {
      return mentionsVariable(wildcard.getUpperBounds()[0]);
    }
    return type instanceof TypeVariable;
  }

  public static ItemType with(ItemType type, List<ItemType> arguments, boolean required) {
    return new ItemType(type.raw(), arguments, type.options(), type.annotations(), required);
  }
}
