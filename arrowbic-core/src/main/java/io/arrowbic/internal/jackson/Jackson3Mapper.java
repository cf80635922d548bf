package io.arrowbic.internal.jackson;

import com.fasterxml.jackson.annotation.JsonView;
import com.fasterxml.jackson.databind.introspect.ClassIntrospector.MixInResolver;
import com.fasterxml.jackson.databind.jsontype.NamedType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.PropertyNamingStrategy;
import tools.jackson.databind.SerializationConfig;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.introspect.AnnotatedClass;
import tools.jackson.databind.introspect.AnnotatedField;
import tools.jackson.databind.introspect.AnnotatedMember;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.ser.BeanPropertyWriter;
import tools.jackson.databind.ser.PropertyWriter;
import tools.jackson.databind.ser.bean.BeanSerializerBase;
import tools.jackson.databind.type.TypeFactory;
import tools.jackson.databind.util.ClassUtil;

/** Asks a mapper of Jackson 3, which is optional: this class is loaded only once one is needed. */
record Jackson3Mapper(ObjectMapper mapper) implements JacksonVersion {
  /** For the user's mapper, or else one with no settings. */
  static Jackson3Mapper of(@Nullable Object given) {
    return new Jackson3Mapper(
        given != null
            ? (ObjectMapper) given
            : JsonMapper.builder().typeFactory(TypeFactory.createDefaultInstance()).build());
  }

  /** The two versions share their annotations, so Jackson 2 reads those, with these mix-ins. */
  MixInResolver mixIns() {
    return new MixInResolver() {
      @Override
      public @Nullable Class<?> findMixInClassFor(Class<?> type) {
        return mapper.serializationConfig().findMixInClassFor(type);
      }

      @Override
      public MixInResolver copy() {
        return this;
      }
    };
  }

  /** Tells a mapper of Jackson 2 what this one has been told of a class in code. */
  void tell(Class<?> type, com.fasterxml.jackson.databind.ObjectMapper older) {
    SerializationConfig config = mapper.serializationConfig();
    older
        .configOverride(type)
        .setIgnorals(config.getDefaultPropertyIgnorals(type))
        .setIsIgnoredType(config.getConfigOverride(type).getIsIgnoredType());
    config
        .getSubtypeResolver()
        .collectAndResolveSubtypesByClass(config, annotated(type))
        .forEach(named -> older.registerSubtypes(new NamedType(named.getType(), named.getName())));
  }

  @Override
  public Output output(Class<?> type) {
    try {
      SerializationContext context = mapper._serializationContext();
      ValueSerializer<?> serializer = context.findValueSerializer(type);
      if (serializer instanceof BeanSerializerBase bean) {
        return new Output(serializer.getClass(), properties(type, bean), null);
      }
      AnnotatedMember value = described(type).findJsonValueAccessor();
      return new Output(serializer.getClass(), List.of(), value == null ? null : source(value));
    } catch (JacksonException e) {
      throw new IllegalArgumentException(e.getOriginalMessage(), e);
    }
  }

  private List<Property> properties(Class<?> type, BeanSerializerBase bean) {
    SerializationConfig config = mapper.serializationConfig();
    boolean viewed =
        config.getActiveView() != null && !config.isEnabled(MapperFeature.DEFAULT_VIEW_INCLUSION);
    AnnotatedMember any = described(bean.handledType()).findAnyGetter();
    List<Property> properties = new ArrayList<>();
    if (any != null) {
      properties.add(
          Property.whole(
              source(any),
              any::getAnnotation,
              viewed || annotated(bean.handledType()).hasAnnotation(JsonView.class)));
    }
    for (Iterator<PropertyWriter> each = bean.properties(); each.hasNext(); ) {
      if (each.next() instanceof BeanPropertyWriter writer
          && JacksonVersion.writesItsMember(writer)
          && writer.getMember() != null
          && writer.getMember().getMember() instanceof AccessibleObject source) {
        Class<?> held = writer.getType().getRawClass();
        Object own = writer.getSerializer();
        properties.add(
            new Property(
                writer.getName(),
                source,
                writer::getAnnotation,
                own == null || own.getClass() == serializer(held, false)
                    ? List.of(writer.getClass())
                    : List.of(writer.getClass(), own.getClass()),
                config.getDefaultInclusion(type, held),
                viewed || (writer.getViews() != null && writer.getViews().length > 0)));
      }
    }
    return properties;
  }

  private static AccessibleObject source(AnnotatedMember member) {
    return (AccessibleObject) member.getMember();
  }

  private AnnotatedClass annotated(Class<?> type) {
    return mapper._serializationContext().introspectClassAnnotations(mapper.constructType(type));
  }

  private BeanDescription described(Class<?> type) {
    return mapper._serializationContext().introspectBeanDescription(mapper.constructType(type));
  }

  @Override
  public Class<?> serializer(Class<?> type, boolean asKey) {
    SerializationContext context = mapper._serializationContext();
    try {
      return (asKey ? context.findKeySerializer(type, null) : context.findValueSerializer(type))
          .getClass();
    } catch (JacksonException needsModule) {
      // The type needs a module that this mapper lacks, so no serializer writes it.
      return ValueSerializer.None.class;
    }
  }

  @Override
  public boolean leavesOutKeys(Class<?> map) {
    SerializationConfig config = mapper.serializationConfig();
    return HolderMarks.excludesAny(
        config.getDefaultPropertyIgnorals(Map.class, annotated(map)),
        config.getDefaultPropertyInclusions(Map.class, annotated(map)));
  }

  @Override
  public boolean typesStatically() {
    return mapper.isEnabled(MapperFeature.USE_STATIC_TYPING);
  }

  @Override
  public @Nullable String translate(Class<?> type, Field field) {
    SerializationConfig config = mapper.serializationConfig();
    AnnotatedClass annotated = annotated(type);
    Object declared = config.getAnnotationIntrospector().findNamingStrategy(config, annotated);
    Object strategy =
        declared instanceof Class<?> named
            ? ClassUtil.createInstance(named, true)
            : declared != null ? declared : config.getPropertyNamingStrategy();
    return strategy instanceof PropertyNamingStrategy naming
        ? naming.nameForField(config, new AnnotatedField(annotated, field, null), field.getName())
        : null;
  }
}
