package io.arrowbic.internal.jackson;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonIncludeProperties;
import io.arrowbic.internal.reflect.ClassFields;
import io.arrowbic.internal.reflect.JpaAnnotations;
import io.arrowbic.internal.reflect.Reflection;
import io.arrowbic.value.ItemType;
import java.lang.annotation.Annotation;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What the field that holds an object says of that object's own fields. */
public final class HolderMarks {
  private HolderMarks() {}

  /** Those annotations of a type's field that bear on the members of its values. */
  public static List<Annotation> of(ItemType type) {
    return type.annotations().stream()
        .filter(
            annotation ->
                annotation instanceof JsonIgnoreProperties
                    || annotation instanceof JsonIncludeProperties
                    || JpaAnnotations.mappedBy(annotation) != null)
        .distinct()
        .toList();
  }

  /** Whether the holder leaves out the property of a name. */
  static boolean leavesOut(ItemType held, Predicate<String> isCalled) {
    // A field and its getter may each have one.
    return held.annotations().stream()
        .anyMatch(
            mark ->
                excludes(
                    mark instanceof JsonIgnoreProperties ignored
                        ? JsonIgnoreProperties.Value.from(ignored)
                        : null,
                    mark instanceof JsonIncludeProperties included
                        ? JsonIncludeProperties.Value.from(included)
                        : null,
                    isCalled));
  }

  /** Whether it names any property to leave out, or to keep. */
  static boolean leavesOutAny(ItemType held) {
    return leavesOut(held, name -> true) || leavesOut(held, name -> false);
  }

  /** Whether it does so where the names can mean nothing but the keys of a map. */
  static boolean leavesOutKeys(ItemType held) {
    return leavesOutAny(held) && hasOnlyKeys(held);
  }

  private static boolean hasOnlyKeys(ItemType type) {
    if (Map.class.isAssignableFrom(type.raw())) {
      ItemType value = type.as(Map.class).argument(1);
      return value.arguments().isEmpty() ? Reflection.isPlatform(value.raw()) : hasOnlyKeys(value);
    }
    return type.raw() == Object.class
        || ((!ClassFields.isPlainObject(type.raw()) || ClassFields.isWrapper(type.raw()))
            && type.arguments().stream().anyMatch(HolderMarks::hasOnlyKeys));
  }

  static boolean excludesAny(
      JsonIgnoreProperties.@Nullable Value ignored,
      JsonIncludeProperties.@Nullable Value included) {
    return excludes(ignored, included, name -> true) || excludes(ignored, included, name -> false);
  }

  static boolean excludes(
      JsonIgnoreProperties.@Nullable Value ignored,
      JsonIncludeProperties.@Nullable Value included,
      Predicate<String> isCalled) {
    return (ignored != null && ignored.findIgnoredForSerialization().stream().anyMatch(isCalled))
        || (included != null
            && included.getIncluded() != null
            && included.getIncluded().stream().noneMatch(isCalled));
  }
}
