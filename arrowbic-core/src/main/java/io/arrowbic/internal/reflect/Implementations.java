package io.arrowbic.internal.reflect;

import io.arrowbic.value.ItemType;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the one class behind an abstract type: AutoValue's, Immutables', or the one Jackson reads.
 */
public final class Implementations {
  private Implementations() {}

  /** The class that an annotation processor made for a type. */
  public static Optional<Class<?>> generated(Class<?> type) {
    if (!Modifier.isAbstract(type.getModifiers())
        || type.isArray()
        || Reflection.isPlatform(type)
        || Blueprint.of(type) != null) {
      return Optional.empty();
    }
    String folder = type.getPackageName().isEmpty() ? "" : type.getPackageName() + ".";
    String nested = type.getName().substring(folder.length());
    return Stream.of(
            "AutoValue_" + nested.replace('$', '_'),
            "Immutable" + type.getSimpleName().replaceFirst("^Abstract(?=.)", ""),
            "Immutable" + type.getSimpleName(),
            "Immutable" + nested,
            type.getSimpleName() + "Builder$Immutable" + type.getSimpleName())
        .flatMap(name -> Reflection.beside(type, folder + name).stream())
        .filter(made -> type.isAssignableFrom(made) && Modifier.isFinal(made.getModifiers()))
        .findFirst();
  }

  /** The type that a class was generated for, if it was. */
  public static Optional<Class<?>> publicType(Class<?> made) {
    return made.getName().contains("AutoValue_") || made.getName().contains("Immutable")
        ? ClassFields.ancestors(made)
            .filter(parent -> generated(parent).equals(Optional.of(made)))
            .findFirst()
        : Optional.empty();
  }

  public static boolean isImmutables(Class<?> made) {
    return publicType(made).isPresent() && !made.getName().contains("AutoValue_");
  }

  /** A field's type with the classes that {@code @JsonDeserialize} names for it and its parts. */
  public static ItemType refined(ItemType declared, Function<String, @Nullable Class<?>> named) {
    List<ItemType> arguments = new ArrayList<>(declared.arguments());
    if (!arguments.isEmpty()) {
      int last = arguments.size() - 1;
      arguments.set(0, narrowed(arguments.get(0), named.apply("keyAs")));
      arguments.set(last, narrowed(arguments.get(last), named.apply("contentAs")));
    }
    return narrowed(Generics.with(declared, arguments, declared.required()), named.apply("as"));
  }

  /**
   * A class that could be stored as it is keeps all of its values, and so does a bare collection.
   */
  private static ItemType narrowed(ItemType type, @Nullable Class<?> named) {
    Class<?> raw = type.raw();
    boolean open =
        raw == Object.class
            || (Modifier.isAbstract(raw.getModifiers())
                && !raw.isSealed()
                && !raw.isAssignableFrom(Collection.class));
    return named != null && open && raw.isAssignableFrom(named)
        ? Generics.narrow(type, named)
        : type;
  }

  /** The class that users know: for a generated one, the type that it was made for. */
  public static Class<?> publicClass(Class<?> type) {
    return publicType(type).orElse(type);
  }
}
