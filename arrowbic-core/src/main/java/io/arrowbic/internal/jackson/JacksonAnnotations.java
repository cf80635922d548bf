package io.arrowbic.internal.jackson;

import com.fasterxml.jackson.annotation.JacksonAnnotation;
import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonKey;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.arrowbic.internal.reflect.Blueprint;
import io.arrowbic.internal.reflect.ClassFields;
import io.arrowbic.internal.reflect.Reflection;
import io.arrowbic.internal.util.Lazy;
import io.arrowbic.value.ItemType;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Executable;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks Jackson about the classes that use it, under one instance's settings. */
public final class JacksonAnnotations {
  private static final String JACKSON_3 = "tools.jackson.";
  private final boolean enabled;
  private final @Nullable Object given;
  private final Lazy<ObjectMapper> older;
  private final Lazy<Jackson3Mapper> newer;
  // Not a ClassValue: through it, a class that lives on would keep the mapper and all it has seen.
  private final Map<Class<?>, JacksonClass> classes = new ConcurrentHashMap<>();

  private static final ClassValue<Set<String>> ANNOTATIONS =
      Reflection.byClass(
          type ->
              ClassFields.ancestors(type)
                  .filter(level -> !Reflection.isPlatform(level))
                  .flatMap(JacksonAnnotations::elements)
                  .flatMap(element -> Stream.of(element.getDeclaredAnnotations()))
                  .flatMap(annotation -> jacksons(annotation.annotationType()))
                  .collect(Collectors.toSet()));

  /** With the user's mapper, of Jackson 2 or 3, every class uses Jackson. */
  public JacksonAnnotations(boolean enabled, @Nullable Object given) {
    this.enabled = enabled;
    this.given = given;
    this.newer = new Lazy<>(() -> Jackson3Mapper.of(isJackson3(given) ? given : null));
    this.older =
        new Lazy<>(
            () -> {
              ObjectMapper mapper =
                  MapperCopies.forNames(
                      given instanceof ObjectMapper own ? own : MapperCopies.plain());
              return isJackson3(given) ? mapper.setMixInResolver(newer.get().mixIns()) : mapper;
            });
  }

  public static boolean isJackson3(@Nullable Object mapper) {
    return mapper != null
        && ClassFields.ancestors(mapper.getClass())
            .anyMatch(type -> type.getName().equals(JACKSON_3 + "databind.ObjectMapper"));
  }

  /** Whether a class has Jackson 3's {@code @JsonSerialize}, which Jackson 2 does not heed. */
  public static boolean hasSerializerOfJackson3(Class<?> type) {
    return ANNOTATIONS.get(type).contains(JACKSON_3 + "databind.annotation.JsonSerialize");
  }

  /** Whether a class of containers has an annotation by which Jackson may hold back elements. */
  public static boolean mayHideElements(Class<?> type) {
    return ANNOTATIONS.get(type).stream()
            .anyMatch(name -> name.matches(".*\\.Json(Serialize|Value|Filter|IncludeProperties)"))
        || ClassFields.ancestors(type)
            .flatMap(level -> Stream.ofNullable(level.getAnnotation(JsonIgnoreProperties.class)))
            .anyMatch(ignored -> ignored.value().length > 0);
  }

  /**
   * Whether a type has such a class in it, or a map whose keys Jackson is told to write in part.
   */
  public static boolean mayHideElements(ItemType type) {
    boolean isMap = Map.class.isAssignableFrom(type.raw());
    return ((isMap || Collection.class.isAssignableFrom(type.raw())) && mayHideElements(type.raw()))
        || (isMap
            && ANNOTATIONS
                .get(type.as(Map.class).argument(0).raw())
                .contains(JsonKey.class.getName())
            && SerializerDoubts.hasMaskedKeys(type))
        || type.arguments().stream().anyMatch(JacksonAnnotations::mayHideElements);
  }

  /** Whether the annotations of other libraries count at all. */
  public boolean enabled() {
    return enabled;
  }

  /** Empty where Jackson has nothing to say, which spares most classes its start-up. */
  public Optional<JacksonClass> of(Class<?> type) {
    return of(type, false);
  }

  /** A class uses Jackson too where the field that holds it names properties of it. */
  public Optional<JacksonClass> of(ItemType type) {
    return of(type.raw(), HolderMarks.leavesOutAny(type));
  }

  private Optional<JacksonClass> of(Class<?> type, boolean named) {
    return enabled
            && !type.isArray()
            && !Reflection.isPlatform(type)
            && Blueprint.of(type) == null
            && !ClassFields.isWrapper(type)
            && (named || given != null || !ANNOTATIONS.get(type).isEmpty())
        ? Optional.of(classes.computeIfAbsent(type, this::introspect))
        : Optional.empty();
  }

  /** Whether Jackson leaves out every property of a type. */
  public boolean ignoresType(Class<?> type) {
    return enabled
        && Blueprint.of(type) == null
        && (given != null || !ANNOTATIONS.get(type).isEmpty())
        && classes.computeIfAbsent(type, this::introspect).isIgnoredType();
  }

  private JacksonClass introspect(Class<?> type) {
    JacksonVersion two = new Jackson2Mapper(older.get());
    if (isJackson3(given)) {
      ObjectMapper told = older.get().copy();
      newer.get().tell(type, told);
      return new JacksonClass(type, told, List.of(newer.get(), two));
    } else if (ANNOTATIONS.get(type).stream().noneMatch(name -> name.startsWith(JACKSON_3))) {
      return new JacksonClass(type, older.get(), List.of(two));
    }
    return new JacksonClass(
        type, older.get(), given == null ? List.of(newer.get(), two) : List.of(two, newer.get()));
  }

  /** An annotation's name if Jackson heeds it, and those of the annotations that it bundles. */
  private static Stream<String> jacksons(Class<? extends Annotation> type) {
    if (type.isAnnotationPresent(JacksonAnnotationsInside.class)) {
      return Stream.of(type.getAnnotations()).flatMap(inner -> jacksons(inner.annotationType()));
    }
    return type.isAnnotationPresent(JacksonAnnotation.class)
            || type.getName().startsWith(JACKSON_3)
            || type.getName().equals("java.beans.Transient")
        ? Stream.of(type.getName())
        : Stream.empty();
  }

  private static Stream<AnnotatedElement> elements(Class<?> type) {
    List<Executable> code =
        Stream.<Executable>concat(
                Stream.of(type.getDeclaredMethods()), Stream.of(type.getDeclaredConstructors()))
            .toList();
    return Stream.<Stream<? extends AnnotatedElement>>of(
            Stream.of(type),
            Stream.of(type.getDeclaredFields()),
            code.stream(),
            code.stream().flatMap(each -> Stream.of(each.getParameters())))
        .flatMap(elements -> elements);
  }
}
