package io.arrowbic.internal.reflect;

import io.arrowbic.annotation.ColumnOptions;
import io.arrowbic.value.ItemType;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads JPA's annotations by their names, old and new, so that JPA need not be there. */
public final class JpaAnnotations {
  private static final int MAX_PRECISION = 76;

  private JpaAnnotations() {}

  public static boolean isTransient(Field field) {
    return find(field, "Transient") != null;
  }

  /** The annotation that makes a field hold children with one parent each, if it has one. */
  public static @Nullable Annotation relation(Field field) {
    Annotation many = find(field, "OneToMany");
    return many != null ? many : find(field, "OneToOne");
  }

  /** The field of the children that such an annotation names as their way back, if it names one. */
  public static @Nullable String mappedBy(Annotation annotation) {
    String name =
        is(annotation, "OneToMany") || is(annotation, "OneToOne")
            ? (String) Reflection.attribute(annotation, "mappedBy")
            : "";
    return name.isEmpty() ? null : name;
  }

  public static @Nullable String mappedBy(ItemType children) {
    return children.annotations().stream()
        .map(JpaAnnotations::mappedBy)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** Whether a child's field is the one of that name, and holds the parent and not just its id. */
  public static boolean pointsBack(Field field, @Nullable String mappedBy) {
    return field.getName().equals(mappedBy)
        && (!Reflection.isPlatform(field.getType()) || field.getType() == Object.class);
  }

  /** The options with the precision and scale of a big number's column, if it has a precision. */
  public static ColumnOptions withDecimal(ColumnOptions options, Field field) {
    boolean big = field.getType() == BigDecimal.class || field.getType() == BigInteger.class;
    Annotation column = big ? find(field, "Column") : null;
    int precision = column == null ? 0 : (Integer) Reflection.attribute(column, "precision");
    return column == null || precision < 1 || precision > MAX_PRECISION
        ? options
        : options.withDecimal(precision, (Integer) Reflection.attribute(column, "scale"));
  }

  /** An entity has its annotations on its fields or on its getters. */
  private static @Nullable Annotation find(Field field, String simpleName) {
    Stream<Method> getters =
        Stream.of(field.getDeclaringClass().getDeclaredMethods())
            .filter(
                method ->
                    method.getParameterCount() == 0 && method.getDeclaredAnnotations().length > 0)
            .filter(
                method -> field.equals(AccessorNames.fieldOf(method, field.getDeclaringClass())));
    return Stream.<AnnotatedElement>concat(Stream.of(field), getters)
        .flatMap(element -> Stream.of(element.getAnnotations()))
        .filter(annotation -> is(annotation, simpleName))
        .findFirst()
        .orElse(null);
  }

  private static boolean is(Annotation annotation, String simpleName) {
    return List.of("jakarta.persistence." + simpleName, "javax.persistence." + simpleName)
        .contains(annotation.annotationType().getName());
  }
}
