package io.arrowbic.internal.types;

import io.arrowbic.internal.classes.Hierarchies;
import io.arrowbic.value.ItemType;
import java.io.IOException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DatabindContext;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.cfg.MapperBuilder;
import tools.jackson.databind.deser.std.FromStringDeserializer;
import tools.jackson.databind.jsontype.DefaultBaseTypeLimitingValidator;
import tools.jackson.databind.jsontype.PolymorphicTypeValidator;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.type.TypeFactory;

/** Stores values through a mapper of Jackson 3. It is loaded only if the user has given one. */
record Jackson3Mapping(ObjectWriter writer, ObjectReader reader) implements JsonMapping {
  static Factory factory(Object given, Hierarchies hierarchies) {
    ObjectMapper own = (ObjectMapper) given;
    SimpleModule inert = new SimpleModule(Jackson3Mapping.class.getName());
    JsonMapping.inertParsers(JavaType.class).forEach((type, parser) -> parse(inert, type, parser));
    MapperBuilder<?, ?> builder = own.rebuild();
    builder.addModule(inert);
    if (own.deserializationConfig().getPolymorphicTypeValidator().getClass()
        == DefaultBaseTypeLimitingValidator.class) {
      builder.polymorphicTypeValidator(new ListedClasses(hierarchies));
    }
    ObjectMapper mapper = builder.build();
    return type -> {
      JavaType declared = javaType(type, mapper.getTypeFactory());
      JsonMapping mapping =
          new Jackson3Mapping(
              (declared.isContainerType() || declared.hasGenericTypes()
                      ? mapper.writerFor(declared)
                      : mapper.writer())
                  .without(SerializationFeature.INDENT_OUTPUT),
              mapper.readerFor(declared).with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS));
      return () -> mapping;
    };
  }

  @Override
  public byte[] write(Object value) throws IOException {
    try {
      return writer.writeValueAsBytes(value);
    } catch (JacksonException e) {
      throw new IOException(e.getOriginalMessage(), e);
    }
  }

  @Override
  public @Nullable Object read(byte[] json) throws IOException {
    try {
      return reader.readValue(json);
    } catch (JacksonException e) {
      throw new IOException(e.getOriginalMessage(), e);
    }
  }

  private static JavaType javaType(ItemType type, TypeFactory factory) {
    if (type.raw().isArray()) {
      return factory.constructArrayType(javaType(type.argument(0), factory));
    }
    return type.arguments().isEmpty()
        ? factory.constructType(type.raw())
        : factory.constructParametricType(
            type.raw(),
            type.arguments().stream()
                .map(argument -> javaType(argument, factory))
                .toArray(JavaType[]::new));
  }

  private static <T> void parse(
      SimpleModule module, Class<T> type, Function<String, Object> parser) {
    module.addDeserializer(
        type,
        new FromStringDeserializer<T>(type) {
          @Override
          protected T _deserialize(String text, DeserializationContext context) {
            return type.cast(parser.apply(text));
          }
        });
  }

  private static final class ListedClasses extends PolymorphicTypeValidator.Base {
    private static final long serialVersionUID = 1;
    private final transient Hierarchies hierarchies;

    ListedClasses(Hierarchies hierarchies) {
      this.hierarchies = hierarchies;
    }

    @Override
    public Validity validateSubClassName(DatabindContext context, JavaType base, String name) {
      return JsonMapping.isListed(hierarchies, base.getRawClass(), name)
          ? Validity.ALLOWED
          : Validity.DENIED;
    }
  }
}
