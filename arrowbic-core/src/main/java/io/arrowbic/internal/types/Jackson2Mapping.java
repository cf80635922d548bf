package io.arrowbic.internal.types;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.MapperConfig;
import com.fasterxml.jackson.databind.deser.std.FromStringDeserializer;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.jsontype.PolymorphicTypeValidator;
import com.fasterxml.jackson.databind.jsontype.impl.LaissezFaireSubTypeValidator;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.type.TypeFactory;
import io.arrowbic.internal.classes.Hierarchies;
import io.arrowbic.internal.codec.json.JsonTexts;
import io.arrowbic.internal.jackson.MapperCopies;
import io.arrowbic.internal.util.Json;
import io.arrowbic.value.ItemType;
import java.io.IOException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Stores values through a mapper of Jackson 2, with one generator and one parser for all. */
final class Jackson2Mapping implements JsonMapping {
  private final ByteArrayBuilder text = new ByteArrayBuilder();
  private final ObjectWriter writer;
  private final ObjectReader reader;
  private final JsonTexts texts;
  private @Nullable JsonGenerator out;

  private Jackson2Mapping(ObjectWriter writer, ObjectReader reader) {
    this.writer = writer;
    this.reader = reader;
    this.texts = new JsonTexts(reader);
  }

  static Factory factory(@Nullable ObjectMapper given, Hierarchies hierarchies) {
    ObjectMapper mapper = mapper(given, hierarchies);
    return type -> {
      JavaType declared = javaType(type, mapper.getTypeFactory());
      ObjectWriter writer =
          (declared.isContainerType() || declared.hasGenericTypes()
                  ? mapper.writerFor(declared)
                  : mapper.writer())
              .with(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
              .without(SerializationFeature.INDENT_OUTPUT);
      ObjectReader reader =
          mapper.readerFor(declared).without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
      return () -> new Jackson2Mapping(writer, reader);
    };
  }

  @Override
  public byte[] write(Object value) throws IOException {
    text.reset();
    // A sequence would keep the ids of objects from one value to the next.
    out = out == null ? writer.createGenerator(text).setRootValueSeparator(null) : out;
    writer.writeValue(out, value);
    return text.toByteArray();
  }

  @Override
  public @Nullable Object read(byte[] json) throws IOException {
    return texts.parse(json, reader::readValue);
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

  private static ObjectMapper mapper(@Nullable ObjectMapper given, Hierarchies hierarchies) {
    ObjectMapper mapper =
        MapperCopies.of(
            given != null
                ? given
                : JsonMapper.builder(Json.FACTORY.rebuild().build())
                    .findAndAddModules()
                    .disable(
                        SerializationFeature.WRITE_DATES_AS_TIMESTAMPS,
                        SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS)
                    .enable(SerializationFeature.WRITE_DATES_WITH_ZONE_ID)
                    .disable(
                        DeserializationFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE,
                        DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                    .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .build());
    if (mapper.getPolymorphicTypeValidator() instanceof LaissezFaireSubTypeValidator) {
      mapper.setPolymorphicTypeValidator(new ListedClasses(hierarchies));
    }
    SimpleModule inert = new SimpleModule(Jackson2Mapping.class.getName());
    JsonMapping.inertParsers(JavaType.class).forEach((type, parser) -> parse(inert, type, parser));
    return mapper.registerModule(inert);
  }

  private static <T> void parse(
      SimpleModule module, Class<T> type, Function<String, Object> parser) {
    module.addDeserializer(
        type,
        new FromStringDeserializer<T>(type) {
          private static final long serialVersionUID = 1;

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
    public Validity validateSubClassName(MapperConfig<?> config, JavaType base, String name) {
      return JsonMapping.isListed(hierarchies, base.getRawClass(), name)
          ? Validity.ALLOWED
          : Validity.DENIED;
    }
  }
}
