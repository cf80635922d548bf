package io.arrowbic.internal.mapping;

import io.arrowbic.error.MappingException;
import io.arrowbic.internal.column.field.TypeNames;
import io.arrowbic.internal.reflect.ClassFields;
import io.arrowbic.internal.reflect.KotlinClasses;
import io.arrowbic.internal.reflect.Reflection;
import io.arrowbic.value.ItemType;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** The failures of a Java type that cannot be bound. */
final class BindFailures {
  private static final String MAP = "store it through map(...) on the builder";

  private BindFailures() {}

  /** The holder is the nearest class around the type, if there is one. */
  static MappingException unsupported(ItemType type, @Nullable Class<?> holder) {
    Class<?> raw = type.raw();
    if (Collection.class.isAssignableFrom(raw) || Map.class.isAssignableFrom(raw)) {
      return new MappingException(
          raw.getName() + " is a container that Arrowbic cannot make again",
          hasOwnFields(raw, holder)
              ? "Its own fields need a place too: "
                  + MAP
                  + ", as a record of its elements and those fields."
              : "Declare a List, a Set or a Map, or " + MAP + ".");
    } else if (Modifier.isAbstract(raw.getModifiers()) && KotlinClasses.lacksReflection(raw)) {
      return KotlinClasses.needsReflection(raw);
    } else if (Modifier.isAbstract(raw.getModifiers()) && !Reflection.isPlatform(raw)) {
      return new MappingException(
          raw.getName() + " is abstract and not sealed, so its subclasses are not known",
          "Make it sealed, list them in subtypes(...) on the builder, declare a concrete class, or "
              + MAP
              + ".");
    }
    return opaque(type, null);
  }

  /** The fields of a library's container are taken to be how it holds its elements. */
  private static boolean hasOwnFields(Class<?> container, @Nullable Class<?> holder) {
    return ClassFields.instanceFields(container)
        .filter(field -> !field.isSynthetic())
        .map(java.lang.reflect.Field::getDeclaringClass)
        .anyMatch(
            type -> !Reflection.isPlatform(type) && (holder == null || !isLibrary(type, holder)));
  }

  /** For a class whose fields are none of the user's concern. */
  static MappingException opaque(ItemType type, @Nullable MappingException cause) {
    return new MappingException(
        type.raw().getName() + " is not a supported type",
        "Store it through map(...) on the builder, as bytes, text or a record of its parts, or mark the field that holds it @Column(ignore = true).",
        cause);
  }

  /** Whether a class comes from other makers than the one that holds it. */
  static boolean isLibrary(Class<?> type, Class<?> holder) {
    return !Reflection.haveSameMakers(type, holder)
        && !Objects.equals(
            type.getProtectionDomain().getCodeSource(),
            holder.getProtectionDomain().getCodeSource());
  }

  /** An item's class must say more than a field's, which may be open. */
  static MappingException tooOpen(ItemType type) {
    return new MappingException(
        "the type is "
            + (type.raw() == Object.class ? "Object" : "a raw generic")
            + ", which says too little about how to store it",
        "Declare a concrete type, a sealed type or JsonNode. For a generic item, pass a TypeRef; for items that were read with no class, write their array, or use writer(path, field).");
  }

  static MappingException recursive(ItemType type) {
    return new MappingException(
        type.raw().getSimpleName() + " is recursive in a form that has no end",
        "Refer to other items by id, mark the field @Column(ignore = true), or " + MAP + ".");
  }

  static MappingException mismatch(ItemType type, Field stored) {
    return new MappingException(
        "the column holds " + TypeNames.of(stored) + ", which cannot be read as " + type,
        "Declare a type that suits the column, or "
            + MAP
            + ". \"arrowbic schema --java FILE\" prints records that read a file.");
  }
}
