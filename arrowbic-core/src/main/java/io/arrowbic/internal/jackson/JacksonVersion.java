package io.arrowbic.internal.jackson;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.arrowbic.internal.reflect.Reflection;
import java.lang.annotation.Annotation;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A mapper of Jackson 2 or 3, as far as it is asked what it writes. It runs no getter. */
interface JacksonVersion {
  /** Finds an annotation, among those of mix-ins and overridden methods too. */
  interface Annotations {
    <A extends Annotation> @Nullable A get(Class<A> type);
  }

  /**
   * What is written for the objects of a class.
   *
   * @param properties none unless the serializer is one that writes properties
   * @param value the field or the method that has {@code @JsonValue}
   */
  record Output(Class<?> serializer, List<Property> properties, @Nullable AccessibleObject value) {}

  /**
   * One field or getter that is written.
   *
   * @param name its name in the JSON; null for the map of {@code @JsonAnyGetter}
   * @param handlers the classes whose code writes it, apart from the serializer of its type
   * @param inclusion the mapper's rule for the values that it leaves out
   * @param viewed whether a view decides if it is written
   */
  record Property(
      @Nullable String name,
      AccessibleObject source,
      Annotations annotations,
      List<Class<?>> handlers,
      JsonInclude.Value inclusion,
      boolean viewed) {
    /** One that has no name, and no writer of its own. */
    static Property whole(AccessibleObject source, Annotations annotations, boolean viewed) {
      return new Property(null, source, annotations, List.of(), JsonInclude.Value.empty(), viewed);
    }
  }

  /** That of an any-getter takes the place, and the member, of a property that has its name. */
  static boolean writesItsMember(Object writer) {
    return !writer.getClass().getSimpleName().equals("AnyGetterWriter");
  }

  Output output(Class<?> type);

  /** The class of the serializer for values, or for the keys of maps, of a type. */
  Class<?> serializer(Class<?> type, boolean asKey);

  /** Whether the mapper, or an annotation on a class of maps, names keys to leave out of them. */
  boolean leavesOutKeys(Class<?> map);

  /** Whether the mapper writes values as their declared class, and not as their own. */
  boolean typesStatically();

  /** The name that the strategy of a class, or else the mapper's, makes from a field's. */
  @Nullable String translate(Class<?> type, Field field);

  /** An element of an annotation of databind, in Jackson 2 and in 3, where it is present. */
  static Stream<Object> elements(
      Class<?> user, Annotations annotations, String annotation, String element) {
    return Stream.of("com.fasterxml.jackson", "tools.jackson")
        .flatMap(
            root -> Reflection.beside(user, root + ".databind.annotation." + annotation).stream())
        .<Annotation>flatMap(
            type -> Stream.ofNullable(annotations.get(type.asSubclass(Annotation.class))))
        .map(found -> Reflection.attribute(found, element));
  }

  /** The classes that such an element names. */
  static Stream<Class<?>> classes(
      Class<?> user, Annotations annotations, String annotation, String element) {
    return elements(user, annotations, annotation, element)
        .filter(named -> named != Void.class)
        .map(named -> (Class<?>) named);
  }
}
