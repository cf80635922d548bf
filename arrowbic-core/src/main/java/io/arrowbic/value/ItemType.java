package io.arrowbic.value;

import io.arrowbic.annotation.ColumnOptions;
import io.arrowbic.internal.util.Boxes;
import java.lang.annotation.Annotation;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A Java type with its generic arguments resolved, and what its field declares. Immutable and
 * thread-safe.
 *
 * @param arguments its type arguments; for an array, its component type
 * @param options the options of the field that holds it, directly or in a container
 * @param annotations the annotations of that field
 * @param required whether the type rules out null though it is not primitive, as Kotlin's do
 */
public record ItemType(
    Class<?> raw,
    List<ItemType> arguments,
    ColumnOptions options,
    List<Annotation> annotations,
    boolean required) {
  /** Copies the lists. */
  public ItemType {
    arguments = List.copyOf(arguments);
    annotations = List.copyOf(annotations);
  }

  /** Returns the type for a class or a reflected generic type. */
  public static ItemType of(Type type) {
    return resolve(type, Map.of());
  }

  /** Returns the type for a generic class and its arguments. */
  public static ItemType of(Class<?> raw, List<ItemType> arguments) {
    return new ItemType(raw, arguments, ColumnOptions.NONE, List.of(), false);
  }

  /** Returns a type argument, with this type's options and annotations; {@code Object} if raw. */
  public ItemType argument(int index) {
    ItemType argument = index < arguments.size() ? arguments.get(index) : of(Object.class);
    return argument.declaredWith(options, annotations);
  }

  /** Returns the field's annotation of a class, if it has one. */
  public <A extends Annotation> Optional<A> annotation(Class<A> type) {
    return annotations.stream().filter(type::isInstance).map(type::cast).findFirst();
  }

  /** Returns this type as a field with these options and annotations declares it. */
  public ItemType declaredWith(ColumnOptions options, List<Annotation> annotations) {
    return new ItemType(raw, arguments, options, annotations, required);
  }

  /** Returns the type of the same values and null: for a primitive, its box. */
  public ItemType boxed() {
    return new ItemType(Boxes.box(raw), arguments, options, annotations, false);
  }

  /** Returns what a type that this type's class mentions, such as a field's, comes to. */
  public ItemType resolve(Type mentioned) {
    Map<Type, ItemType> variables = new HashMap<>();
    TypeVariable<?>[] parameters = raw.getTypeParameters();
    for (int i = 0; i < Math.min(parameters.length, arguments.size()); i++) {
      variables.put(parameters[i], arguments.get(i));
    }
    return resolve(mentioned, variables);
  }

  private static ItemType resolve(Type type, Map<Type, ItemType> variables) {
    if (type instanceof Class<?> raw) {
      return of(raw, raw.isArray() ? List.of(of(raw.getComponentType())) : List.of());
    }
    if (type instanceof ParameterizedType generic) {
      return of(
          (Class<?>) generic.getRawType(),
          Stream.of(generic.getActualTypeArguments()).map(a -> resolve(a, variables)).toList());
    }
    if (type instanceof GenericArrayType array) {
      ItemType component = resolve(array.getGenericComponentType(), variables);
      return of(component.raw.arrayType(), List.of(component));
    }
    if (type instanceof WildcardType wildcard) {
      return resolve(wildcard.getUpperBounds()[0], variables);
    }
    // A bound may mention its own variable, so only its class is taken.
    Type bound = ((TypeVariable<?>) type).getBounds()[0];
    ItemType known = variables.get(type);
    return known != null && (known.raw != Object.class || bound == Object.class)
        ? known
        : resolve(bound instanceof ParameterizedType p ? p.getRawType() : bound, variables);
  }

  /**
   * Returns this type as one of its superclasses or interfaces, with that one's arguments.
   *
   * @throws IllegalArgumentException if it is none of those
   */
  public ItemType as(Class<?> parent) {
    if (raw == parent) {
      return this;
    }
    return Stream.concat(
            Stream.ofNullable(raw.getGenericSuperclass()), Stream.of(raw.getGenericInterfaces()))
        .map(this::resolve)
        .filter(type -> parent.isAssignableFrom(type.raw))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException(this + " is not a " + parent.getName()))
        .as(parent)
        .declaredWith(options, annotations);
  }

  /** Returns the type as source code spells it, with simple names. */
  @Override
  public String toString() {
    if (raw.isArray()) {
      return argument(0) + "[]";
    }
    String name = raw.getSimpleName().isEmpty() ? raw.getName() : raw.getSimpleName();
    return arguments.isEmpty() || raw.getTypeParameters().length == 0
        ? name
        : arguments.stream()
            .map(String::valueOf)
            .collect(Collectors.joining(", ", name + "<", ">"));
  }
}
