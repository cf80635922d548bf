package io.arrowbic.internal.jackson;

import com.fasterxml.jackson.annotation.JsonView;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategy;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.AnnotatedField;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.ser.BeanPropertyWriter;
import com.fasterxml.jackson.databind.ser.PropertyWriter;
import com.fasterxml.jackson.databind.ser.std.BeanSerializerBase;
import com.fasterxml.jackson.databind.util.ClassUtil;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks a mapper of Jackson 2. */
record Jackson2Mapper(ObjectMapper mapper) implements JacksonVersion {
  @Override
  public Output output(Class<?> type) {
    SerializationConfig config = mapper.getSerializationConfig();
    JsonSerializer<?> serializer;
    try {
      // The provider would go on to the classes of the properties, which may need a module.
      serializer =
          mapper
              .getSerializerFactory()
              .createSerializer(mapper.getSerializerProviderInstance(), config.constructType(type));
    } catch (JsonMappingException e) {
      throw new IllegalArgumentException(e.getOriginalMessage(), e);
    }
    if (!(serializer instanceof BeanSerializerBase bean)) {
      AnnotatedMember value = config.introspect(config.constructType(type)).findJsonValueAccessor();
      return new Output(serializer.getClass(), List.of(), value == null ? null : source(value));
    }
    boolean viewed =
        config.getActiveView() != null && !config.isEnabled(MapperFeature.DEFAULT_VIEW_INCLUSION);
    List<Property> properties = new ArrayList<>();
    BeanDescription described = config.introspect(config.constructType(bean.handledType()));
    AnnotatedMember any = described.findAnyGetter();
    if (any != null) {
      properties.add(
          Property.whole(
              source(any),
              any::getAnnotation,
              viewed || described.getClassAnnotations().has(JsonView.class)));
    }
    for (Iterator<PropertyWriter> each = bean.properties(); each.hasNext(); ) {
      if (each.next() instanceof BeanPropertyWriter writer
          && JacksonVersion.writesItsMember(writer)
          && writer.getMember() != null
          && writer.getMember().getMember() instanceof AccessibleObject source) {
        properties.add(
            new Property(
                writer.getName(),
                source,
                writer::getAnnotation,
                Stream.of(writer, writer.getSerializer())
                    .filter(Objects::nonNull)
                    .<Class<?>>map(Object::getClass)
                    .toList(),
                config.getDefaultInclusion(type, writer.getType().getRawClass()),
                viewed || (writer.getViews() != null && writer.getViews().length > 0)));
      }
    }
    return new Output(serializer.getClass(), properties, null);
  }

  private static AccessibleObject source(AnnotatedMember member) {
    return (AccessibleObject) member.getMember();
  }

  @Override
  public Class<?> serializer(Class<?> type, boolean asKey) {
    SerializerProvider provider = mapper.getSerializerProviderInstance();
    try {
      return (asKey ? provider.findKeySerializer(type, null) : provider.findValueSerializer(type))
          .getClass();
    } catch (JsonMappingException needsModule) {
      // The type needs a module that this mapper lacks, so no serializer writes it.
      return JsonSerializer.None.class;
    }
  }

  @Override
  public boolean leavesOutKeys(Class<?> map) {
    SerializationConfig config = mapper.getSerializationConfig();
    AnnotatedClass annotated = config.introspectClassAnnotations(map).getClassInfo();
    return HolderMarks.excludesAny(
        config.getDefaultPropertyIgnorals(Map.class, annotated),
        config.getDefaultPropertyInclusions(Map.class, annotated));
  }

  @Override
  public boolean typesStatically() {
    return mapper.isEnabled(MapperFeature.USE_STATIC_TYPING);
  }

  @Override
  public @Nullable String translate(Class<?> type, Field field) {
    SerializationConfig config = mapper.getSerializationConfig();
    AnnotatedClass annotated = config.introspectClassAnnotations(type).getClassInfo();
    Object declared = config.getAnnotationIntrospector().findNamingStrategy(annotated);
    Object strategy =
        declared instanceof Class<?> named
            ? ClassUtil.createInstance(named, true)
            : declared != null ? declared : config.getPropertyNamingStrategy();
    return strategy instanceof PropertyNamingStrategy naming
        ? naming.nameForField(config, new AnnotatedField(annotated, field, null), field.getName())
        : null;
  }
}
