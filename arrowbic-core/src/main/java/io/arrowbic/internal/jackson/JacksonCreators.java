package io.arrowbic.internal.jackson;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.databind.AnnotationIntrospector;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.annotation.JsonPOJOBuilder;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.AnnotatedWithParams;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import io.arrowbic.internal.reflect.ParameterNames;
import io.arrowbic.internal.util.Boxes;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The constructors, factories and builder through which Jackson makes the objects of a class. */
public final class JacksonCreators {
  private final DeserializationConfig config;
  private final AnnotationIntrospector introspector;
  private final BeanDescription bean;
  private final List<AnnotatedWithParams> candidates = new ArrayList<>();

  /** A builder's class, the setters that are known by their property's name, and its last call. */
  public record Builder(Class<?> type, Map<String, Method> setters, String build) {}

  JacksonCreators(Class<?> type, DeserializationConfig config) {
    this.config = config;
    this.introspector = config.getAnnotationIntrospector();
    this.bean = config.introspectForCreation(config.constructType(type));
    candidates.addAll(bean.getFactoryMethods());
    candidates.addAll(bean.getConstructors());
    candidates.removeIf(candidate -> mode(candidate) == JsonCreator.Mode.DISABLED);
    candidates.sort(Comparator.comparing(candidate -> mode(candidate) == null));
  }

  private JsonCreator.@Nullable Mode mode(AnnotatedWithParams candidate) {
    return introspector.findCreatorAnnotation(config, candidate);
  }

  /** Each creator that takes properties, with the name of each of its parameters. */
  public Map<Executable, List<String>> byProperties() {
    Map<Executable, List<String>> found = new LinkedHashMap<>();
    for (AnnotatedWithParams candidate : candidates) {
      List<AnnotatedParameter> parameters =
          IntStream.range(0, candidate.getParameterCount())
              .mapToObj(candidate::getParameter)
              .toList();
      boolean named =
          !parameters.isEmpty()
              && parameters.stream()
                  .allMatch(
                      parameter -> JacksonProperties.readName(introspector, parameter) != null);
      if (mode(candidate) == null ? named : mode(candidate) != JsonCreator.Mode.DELEGATING) {
        found.put((Executable) candidate.getMember(), parameters.stream().map(this::name).toList());
      }
    }
    return found;
  }

  private String name(AnnotatedParameter parameter) {
    String explicit = JacksonProperties.readName(introspector, parameter);
    return explicit != null
        ? explicit
        : ParameterNames.of((Executable) parameter.getMember(), parameter.getIndex());
  }

  /** The creator that takes one whole value of a class, if there is one. */
  public @Nullable Executable fromValue(Class<?> value) {
    return candidates.stream()
        .filter(
            candidate ->
                candidate.getParameterCount() == 1
                    && mode(candidate) != JsonCreator.Mode.PROPERTIES
                    && Boxes.box(candidate.getRawParameterType(0))
                        .isAssignableFrom(Boxes.box(value)))
        .map(candidate -> (Executable) candidate.getMember())
        .findFirst()
        .orElse(null);
  }

  /** The builder that the class names, if it names one. */
  public @Nullable Builder builder() {
    Class<?> builder =
        JacksonVersion.classes(
                bean.getBeanClass(),
                bean.getClassInfo()::getAnnotation,
                "JsonDeserialize",
                "builder")
            .findFirst()
            .orElseGet(bean::findPOJOBuilder);
    if (builder == null) {
      return null;
    }
    BeanDescription described = config.introspectForBuilder(config.constructType(builder), bean);
    Map<String, Method> setters = new HashMap<>();
    described.findProperties().stream()
        .filter(BeanPropertyDefinition::hasSetter)
        .forEach(property -> setters.put(property.getName(), property.getSetter().getAnnotated()));
    JsonPOJOBuilder.Value names = described.findPOJOBuilderConfig();
    return new Builder(
        builder,
        setters,
        names == null ? JsonPOJOBuilder.DEFAULT_BUILD_METHOD : names.buildMethodName);
  }
}
