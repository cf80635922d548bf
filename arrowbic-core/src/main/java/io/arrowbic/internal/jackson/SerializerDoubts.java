package io.arrowbic.internal.jackson;

import com.fasterxml.jackson.annotation.JsonFilter;
import com.fasterxml.jackson.annotation.JsonIdentityReference;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonKey;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.annotation.JsonView;
import io.arrowbic.internal.jackson.JacksonVersion.Annotations;
import io.arrowbic.internal.jackson.JacksonVersion.Property;
import io.arrowbic.internal.reflect.ClassFields;
import io.arrowbic.internal.reflect.KotlinClasses;
import io.arrowbic.internal.reflect.MemberAccess;
import io.arrowbic.internal.reflect.Reflection;
import io.arrowbic.internal.reflect.SampleObjects;
import io.arrowbic.internal.reflect.ShownValues;
import io.arrowbic.value.ItemType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The reasons why Jackson may hold back some of a value that it has been given to write. */
final class SerializerDoubts {
  private static final String CODE = "a serializer or a converter writes it";

  private SerializerDoubts() {}

  /** For all fields of a class; null if there is none. */
  static @Nullable String ofClass(Class<?> type, Annotations annotations, Class<?> serializer) {
    return !hidesNothing(serializer) && !isOfModule(type, serializer)
        ? CODE
        : ofAnnotations(type, annotations);
  }

  /** For a property of a class, which has a type; null if there is none. */
  static @Nullable String ofProperty(
      Class<?> owner,
      Property property,
      Annotations annotations,
      ItemType type,
      JacksonVersion version) {
    if (property.viewed() || annotations.get(JsonView.class) != null) {
      return "a view decides whether it is written";
    } else if (filters(property.inclusion())) {
      return "a filter decides whether it is written";
    } else if (!property.handlers().stream().allMatch(SerializerDoubts::isJacksons)
        || hasOwnSerializer(type, false, version)) {
      return CODE;
    } else if (isNarrowed(owner, annotations, type, version)) {
      return "it is written as a parent class";
    }
    return HolderMarks.leavesOutKeys(type)
            || classes(type).filter(Map.class::isAssignableFrom).anyMatch(version::leavesOutKeys)
        ? "some of its keys are left out"
        : hasMaskedKeys(type)
            ? "only a text of each key is written"
            : ofAnnotations(owner, annotations);
  }

  /** JSON has a text for each key of a map, which must show all of a key that is an object. */
  static boolean hasMaskedKeys(ItemType type) {
    Class<?> key =
        Map.class.isAssignableFrom(type.raw())
            ? type.as(Map.class).argument(0).raw()
            : Object.class;
    Object sample = ClassFields.isPlainObject(key) ? SampleObjects.of(key, 0, null) : null;
    List<AccessibleObject> members =
        sample == null
            ? List.of()
            : Stream.<AccessibleObject>concat(
                    ClassFields.methods(key), ClassFields.of(key).stream())
                .toList();
    AccessibleObject text =
        members.stream()
            .filter(member -> member.isAnnotationPresent(JsonKey.class))
            .findFirst()
            .orElse(null);
    // What a @JsonValue hides comes out when the key's own class is bound.
    if (sample != null
        && (text != null
            || members.stream().noneMatch(member -> member.isAnnotationPresent(JsonValue.class)))) {
      Optional<Object> shown =
          text instanceof Field field
              ? Optional.ofNullable(MemberAccess.of(field).get(sample))
              : SampleObjects.call(
                  text != null ? (Method) text : Reflection.method(key, "toString"), sample);
      if (shown.filter(one -> !ShownValues.shows(sample, one, true)).isPresent()) {
        return true;
      }
    }
    return type.arguments().stream().anyMatch(SerializerDoubts::hasMaskedKeys);
  }

  private static @Nullable String ofAnnotations(Class<?> owner, Annotations annotations) {
    JsonIdentityReference reference = annotations.get(JsonIdentityReference.class);
    JsonFilter filter = annotations.get(JsonFilter.class);
    if (!serializers(owner, annotations).allMatch(SerializerDoubts::isJacksons)) {
      return CODE;
    } else if (reference != null && reference.alwaysAsId()) {
      return "only an id is written";
    }
    return (filter != null && !filter.value().isEmpty())
            || filters(JsonInclude.Value.from(annotations.get(JsonInclude.class)))
        ? "a filter decides whether it is written"
        : null;
  }

  private static Stream<Class<?>> serializers(Class<?> owner, Annotations annotations) {
    return Stream.of("using", "contentUsing", "keyUsing", "converter", "contentConverter")
        .flatMap(element -> JacksonVersion.classes(owner, annotations, "JsonSerialize", element));
  }

  private static boolean filters(JsonInclude.Value inclusion) {
    return inclusion.getValueFilter() != null || inclusion.getContentFilter() != null;
  }

  /** Whether a module has one for the type or a part of it. A POJO is asked when it is bound. */
  private static boolean hasOwnSerializer(ItemType type, boolean asKey, JacksonVersion version) {
    Class<?> raw = type.raw();
    boolean isMap = Map.class.isAssignableFrom(raw);
    if ((Reflection.isPlatform(raw) || isMap || Collection.class.isAssignableFrom(raw))
        && !hidesNothing(version.serializer(raw, asKey))) {
      return true;
    }
    return IntStream.range(0, type.arguments().size())
        .anyMatch(i -> hasOwnSerializer(type.argument(i), isMap && i == 0, version));
  }

  /** Whether a value may be of a class below the one that it is written as. */
  private static boolean isNarrowed(
      Class<?> owner, Annotations annotations, ItemType type, JacksonVersion version) {
    boolean statically =
        version.typesStatically()
            || JacksonVersion.elements(owner, annotations, "JsonSerialize", "typing")
                .anyMatch(typing -> typing.toString().equals("STATIC"));
    List<Class<?>> named =
        Stream.of("as", "contentAs", "keyAs")
            .flatMap(
                element -> JacksonVersion.classes(owner, annotations, "JsonSerialize", element))
            .toList();
    return usersClasses(type)
        .anyMatch(
            held -> {
              boolean open = !Modifier.isFinal(held.getModifiers());
              return (statically && open)
                  || named.stream()
                      .anyMatch(as -> as.isAssignableFrom(held) && (open || as != held));
            });
  }

  private static Stream<Class<?>> usersClasses(ItemType type) {
    return classes(type)
        .filter(raw -> !raw.isArray() && !raw.isEnum() && !Reflection.isPlatform(raw));
  }

  private static Stream<Class<?>> classes(ItemType type) {
    return Stream.concat(
        Stream.of(type.raw()), type.arguments().stream().flatMap(SerializerDoubts::classes));
  }

  /** Whether a property is written as the {@code toString} of a class that may hold some back. */
  static boolean isWrittenAsText(Class<?> owner, Annotations annotations, ItemType type) {
    return serializers(owner, annotations).anyMatch(SerializerDoubts::writesText)
        && usersClasses(type).findAny().isPresent();
  }

  static boolean writesText(Class<?> serializer) {
    return isJacksons(serializer) && serializer.getSimpleName().equals("ToStringSerializer");
  }

  /** Whether one of Jackson's modules has it for a library's class, which it writes whole. */
  static boolean isOfModule(Class<?> type, Class<?> serializer) {
    // That for Kotlin unwraps a value class through a converter.
    return isJacksons(serializer)
        && (serializer.getName().matches(".*\\.jackson\\.(datatype|module)\\..*")
            || (!hidesNothing(serializer) && KotlinClasses.isValueClass(type)));
  }

  /** Those that convert only run the user's code. */
  private static boolean hidesNothing(Class<?> serializer) {
    return isJacksons(serializer)
        && !serializer.getSimpleName().matches("Std(Delegating|Converting)Serializer");
  }

  private static boolean isJacksons(Class<?> code) {
    return code.getName().matches("(com\\.fasterxml|tools|org\\.openapitools)\\.jackson\\..*")
        && !code.getSimpleName().equals("NullSerializer");
  }
}
