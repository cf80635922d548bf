package example.models;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.arrowbic.Arrowbic;
import io.arrowbic.error.MappingException;
import io.arrowbic.ipc.Ipc;
import io.arrowbic.testing.Jvm;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import tools.jackson.core.JacksonException;

/** Whatever a class and a mapper are like, no value leaves that the JSON lacks. */
class SecretsPropertiesTest extends ModelTest {
  private static final int CLASSES = Integer.getInteger("arrowbic.classes", 250);
  private static final long SEED = Long.getLong("arrowbic.seed", 20270102);
  private static final Pattern MARKER = Pattern.compile("marker\\d+[A-C]z");

  /**
   * A mapper for the builder, or none, and the JSON that a service would make; null if it fails.
   */
  private record Setting(String name, Object mapper, Function<Object, String> json) {}

  private static Setting of(String name, boolean given, JsonMapper.Builder builder) {
    ObjectMapper mapper = builder.disable(SerializationFeature.FAIL_ON_EMPTY_BEANS).build();
    return new Setting(
        name,
        given ? mapper : null,
        item -> {
          try {
            return mapper.writerWithView(String.class).writeValueAsString(item);
          } catch (JsonProcessingException rejected) {
            return null;
          }
        });
  }

  private static Setting of(
      String name, boolean given, tools.jackson.databind.json.JsonMapper.Builder builder) {
    var mapper =
        builder.enable(tools.jackson.databind.MapperFeature.DEFAULT_VIEW_INCLUSION).build();
    return new Setting(
        name,
        given ? mapper : null,
        item -> {
          try {
            return mapper.writerWithView(String.class).writeValueAsString(item);
          } catch (JacksonException rejected) {
            return null;
          }
        });
  }

  @Test
  void withJackson2() throws IOException, ReflectiveOperationException {
    check(
        false,
        of("none", false, JsonMapper.builder()),
        of(
            "snake case",
            true,
            JsonMapper.builder().propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)),
        of(
            "fields",
            true,
            JsonMapper.builder()
                .visibility(PropertyAccessor.GETTER, Visibility.NONE)
                .visibility(PropertyAccessor.FIELD, Visibility.ANY)),
        of("setters", true, JsonMapper.builder().enable(MapperFeature.REQUIRE_SETTERS_FOR_GETTERS)),
        of("no annotations", true, JsonMapper.builder().disable(MapperFeature.USE_ANNOTATIONS)));
  }

  @Test
  void withJackson3() throws IOException, ReflectiveOperationException {
    Supplier<tools.jackson.databind.json.JsonMapper.Builder> builder =
        tools.jackson.databind.json.JsonMapper::builder;
    check(
        true,
        of("none", false, builder.get()),
        of("plain", true, builder.get()),
        of(
            "snake case",
            true,
            builder
                .get()
                .propertyNamingStrategy(
                    tools.jackson.databind.PropertyNamingStrategies.SNAKE_CASE)),
        of(
            "fields",
            true,
            builder
                .get()
                .changeDefaultVisibility(
                    seen ->
                        seen.withGetterVisibility(Visibility.NONE)
                            .withFieldVisibility(Visibility.ANY))),
        of(
            "setters",
            true,
            builder
                .get()
                .enable(tools.jackson.databind.MapperFeature.REQUIRE_SETTERS_FOR_GETTERS)));
  }

  private void check(boolean jackson3, Setting... settings)
      throws IOException, ReflectiveOperationException {
    String source = new GeneratedModels(SEED, jackson3).source(CLASSES);
    Path file = Files.writeString(directory.resolve("Models.java"), source);
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(
                    null,
                    null,
                    null,
                    "-proc:none",
                    "-nowarn",
                    "-parameters",
                    "-cp",
                    Jvm.classPath(name -> true),
                    file.toString()))
        .isZero();
    List<String> leaks = new ArrayList<>();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {directory.toUri().toURL()})) {
      for (Setting setting : settings) {
        Arrowbic sender =
            setting.mapper == null
                ? arrowbic
                : arrowbic.newBuilder().mapper(setting.mapper).build();
        int sent = 0;
        for (int i = 0; i < CLASSES; i++) {
          Object item = loader.loadClass("Models$C" + i).getMethod("make").invoke(null);
          String json = setting.json.apply(item);
          List<String> markers = json == null ? List.of() : markers(sender, item);
          sent += markers.size();
          if (!markers.stream().allMatch(marker -> json.contains(marker))) {
            leaks.add(
                setting.name
                    + ": "
                    + markers
                    + " against "
                    + json
                    + " in "
                    + source.split("make\\(\\) \\{.*\n}\n", -1)[i]);
          }
        }
        assertThat(sent)
            .as("the values that were sent with " + setting.name)
            .isGreaterThan(CLASSES / 25);
      }
    }
    assertThat(leaks.stream().limit(3)).as("the first of %d leaks", leaks.size()).isEmpty();
  }

  /** None if the item is refused. */
  private static List<String> markers(Arrowbic sender, Object item) {
    try (var array = sender.array(List.of(item))) {
      return MARKER
          .matcher(new String(Ipc.of(sender).toBytes(array), ISO_8859_1))
          .results()
          .map(MatchResult::group)
          .toList();
    } catch (MappingException refused) {

      return List.of();
    }
  }
}
