package example.models;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonFilter;
import com.fasterxml.jackson.annotation.JsonIdentityInfo;
import com.fasterxml.jackson.annotation.JsonIdentityReference;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonIgnoreType;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.annotation.JsonView;
import com.fasterxml.jackson.annotation.ObjectIdGenerators;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.BeanPropertyWriter;
import com.fasterxml.jackson.databind.ser.BeanSerializerModifier;
import com.fasterxml.jackson.databind.ser.std.NullSerializer;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import com.fasterxml.jackson.databind.util.StdConverter;
import io.arrowbic.Arrowbic;
import io.arrowbic.annotation.Column;
import io.arrowbic.error.MappingException;
import io.arrowbic.io.ItemFiles;
import io.arrowbic.ipc.Ipc;
import io.arrowbic.parquet.Parquet;
import java.io.IOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.json.JsonMapper;

/** Values that Jackson's JSON lacks. Each is in a field that is named secret. */
@SuppressWarnings({"unused", "EffectivelyPrivate"})
class SecretsTest extends ModelTest {
  private static final String SECRET = "4111111111111111";

  /** The bytes of an item, as they go to another service. */
  private String sent(Object item) {
    try (var array = arrowbic.array(List.of(item))) {
      return new String(Ipc.of(arrowbic).toBytes(array), ISO_8859_1);
    }
  }

  private static List<Object> mappers() {
    return List.of(new ObjectMapper(), new JsonMapper());
  }

  static class Named {
    public String name = "Ann";
  }

  static class Cloned extends Named {
    private final byte[] secret = SECRET.getBytes(UTF_8);

    @JsonIgnore
    public byte[] getPasswordHash() {
      return secret.clone();
    }
  }

  static class BeanTransient extends Named {
    private final String secret = SECRET;

    @java.beans.Transient
    public String getSecret() {
      return secret;
    }
  }

  @JsonIgnoreType
  interface Hidden {}

  record Token(String text) implements Hidden {}

  static class Inherited extends Named {
    public Token secret = new Token(SECRET);
  }

  static class Box<T> extends Named {
    public T secret;
  }

  static class TokenBox extends Box<Token> {
    TokenBox() {
      secret = new Token(SECRET);
    }
  }

  static class Shouting extends tools.jackson.databind.PropertyNamingStrategies.NamingBase {
    private static final long serialVersionUID = 1;

    @Override
    public String translate(String name) {
      return name.equals("name") ? name : "x_" + name.toUpperCase(Locale.ROOT);
    }
  }

  @JsonIgnoreProperties("x_SECRET")
  @tools.jackson.databind.annotation.JsonNaming(Shouting.class)
  static class OwnStrategy extends Named {
    public String secret = SECRET;
  }

  static Stream<Object> marked() {
    return Stream.of(
        new Cloned(), new BeanTransient(), new Inherited(), new TokenBox(), new OwnStrategy());
  }

  @ParameterizedTest
  @MethodSource("marked")
  void whatIsMarkedIsLeftOut(Object item) {
    assertThat(sent(item)).contains("Ann").doesNotContain(SECRET);
    for (Object mapper : mappers()) {
      arrowbic = arrowbic.newBuilder().mapper(mapper).build();
      assertThat(columns(item.getClass())).containsExactly("name");
    }
  }

  static class Mask extends JsonSerializer<Object> {
    @Override
    public void serialize(Object value, JsonGenerator out, SerializerProvider provider)
        throws IOException {
      out.writeString("****");
    }
  }

  static class Mask3 extends tools.jackson.databind.ValueSerializer<Object> {
    @Override
    public void serialize(
        Object value,
        tools.jackson.core.JsonGenerator out,
        tools.jackson.databind.SerializationContext context) {
      out.writeString("****");
    }
  }

  static class LastFour extends StdConverter<String, String> {
    @Override
    public String convert(String value) {
      return value.substring(12);
    }
  }

  static class LastFour3 extends tools.jackson.databind.util.StdConverter<String, String> {
    @Override
    public String convert(String value) {
      return value.substring(12);
    }
  }

  @Retention(RetentionPolicy.RUNTIME)
  @JacksonAnnotationsInside
  @JsonSerialize(using = Mask.class)
  @interface Sensitive {}

  static class MaskingGetter {
    @JsonProperty private final String secret = SECRET;

    public String getSecret() {
      return "****" + secret.substring(12);
    }
  }

  static class NoGetter {
    @JsonProperty String name = "Ann";
    private final String secret = SECRET;
  }

  @JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.NONE)
  static class Unseen {
    public String secret = SECRET;
  }

  static class Full extends Named {
    public String card = SECRET;
  }

  @JsonIdentityInfo(generator = ObjectIdGenerators.PropertyGenerator.class, property = "id")
  record Card(int id, String number) {}

  record Shy(String number) {
    @Override
    public String toString() {
      return "****";
    }
  }

  record Using(@JsonSerialize(using = Mask.class) String secret) {}

  record Bundled(@Sensitive String secret) {}

  record Using3(
      @tools.jackson.databind.annotation.JsonSerialize(using = Mask3.class) String secret) {}

  record Converted(@JsonSerialize(converter = LastFour.class) String secret) {}

  record Converted3(
      @tools.jackson.databind.annotation.JsonSerialize(converter = LastFour3.class)
          String secret) {}

  record Contents(@JsonSerialize(contentUsing = Mask.class) List<String> secret) {}

  record Nulled(@JsonSerialize(using = NullSerializer.class) String secret) {}

  record Spelled(@JsonSerialize(using = ToStringSerializer.class) Shy secret) {}

  record AsParent(@JsonSerialize(as = Named.class) Full secret) {}

  @JsonSerialize(as = Named.class)
  static class WrittenAsParent extends Named {
    public String secret = SECRET;
  }

  @JsonSerialize(using = Mask.class)
  record WholeClass(String secret) {}

  record OneWay(String name, String secret) {
    @JsonValue
    String masked() {
      return name + " ****";
    }
  }

  @JsonSerialize(using = Mask.class)
  record MaskedValue(@JsonValue String secret) {}

  @JsonIgnoreProperties("card")
  @SuppressWarnings("serial") // It is never serialized.
  static class Attributes extends HashMap<String, String> {
    Attributes() {
      put("card", SECRET);
    }
  }

  record Keyed(Attributes secret) {}

  record ByShy(@JsonProperty Map<Shy, String> secret) {}

  record Viewed(String name, @JsonView(Viewed.class) String secret) {}

  @JsonFilter("public")
  record Filtered(String secret) {}

  record ById(@JsonIdentityReference(alwaysAsId = true) Card secret) {}

  record Overridden(@JsonProperty String secret) {
    @Override
    public String secret() {
      return "****";
    }
  }

  record WithPrecision(@JsonIgnore @Column(precision = 20) BigInteger secret) {}

  static Stream<Object> unclear() {
    return Stream.of(
        new MaskingGetter(),
        new NoGetter(),
        new Unseen(),
        new Using(SECRET),
        new Bundled(SECRET),
        new Using3(SECRET),
        new Converted(SECRET),
        new Converted3(SECRET),
        new Contents(List.of(SECRET)),
        new Nulled(SECRET),
        new Spelled(new Shy(SECRET)),
        new AsParent(new Full()),
        new WrittenAsParent(),
        new WholeClass(SECRET),
        new OneWay("Ann", SECRET),
        new Viewed("Ann", SECRET),
        new Filtered(SECRET),
        new ById(new Card(1, SECRET)),
        new Overridden(SECRET),
        new WithPrecision(new BigInteger(SECRET)),
        new Keyed(new Attributes()),
        new ByShy(Map.of(new Shy(SECRET), "a")));
  }

  @ParameterizedTest
  @MethodSource("unclear")
  void whatIsUnclearIsRefusedUntilItIsDeclared(Object item) {
    assertRefusedUntilDeclared(item);
  }

  private void assertRefusedUntilDeclared(Object item) {
    Class<?> type = item.getClass();
    Arrowbic undeclared = arrowbic;
    assertThatThrownBy(() -> sent(item))
        .isInstanceOf(MappingException.class)
        .hasMessageContainingAll(type.getSimpleName() + ".secret", "c -> c.ignore()", "c -> c)")
        .hasMessageNotContaining(SECRET)
        .hasMessageNotContaining(".name");
    arrowbic = undeclared.newBuilder().column(type, "secret", c -> c.ignore()).build();
    assertThat(sent(item)).doesNotContain(SECRET);
    assertThat(columns(type)).doesNotContain("secret");
    arrowbic = undeclared.newBuilder().column(type, "secret", c -> c).build();
    assertThat(columns(type)).contains("secret");
    assertThat(readAs(type, item)).usingRecursiveComparison().isEqualTo(item);
    arrowbic = undeclared;
  }

  @Test
  void soIsTheValueThatStandsForAMaskedClass() {
    record Held(MaskedValue card) {}
    assertThatThrownBy(() -> columns(Held.class)).hasMessageContaining("MaskedValue.secret");
    arrowbic = arrowbic.newBuilder().column(MaskedValue.class, "secret", c -> c).build();
    assertThat(json(new Held(new MaskedValue("4")))).isEqualTo("{\"card\":\"4\"}");
  }

  @Test
  void theNameOfAVariantBesideItIsStored() {
    record Envelope(
        String kind,
        @JsonTypeInfo(
                use = JsonTypeInfo.Id.NAME,
                include = JsonTypeInfo.As.EXTERNAL_PROPERTY,
                property = "kind")
            Card body) {}
    assertComesBackEqual(new Envelope("Card", new Card(1, "4")));
  }

  @Test
  void oneMessageListsTheFieldsOfEveryClass() {
    record Outer(NoGetter first, List<MaskingGetter> second, @JsonView(Outer.class) Thread third) {}
    assertThatThrownBy(() -> columns(Outer.class))
        .hasMessageContainingAll("NoGetter.secret", "MaskingGetter.secret", "Outer.third");
  }

  @Test
  void anAnnotationDeclaresAsTheBuilderDoes() {
    record Declared(
        @Sensitive @Column String bare,
        @JsonIgnore @Column(name = "at", unit = ChronoUnit.MILLIS) Instant named,
        @Sensitive @Column(ignore = true) String secret) {}
    assertThat(columns(Declared.class)).containsExactly("bare", "at");
  }

  static class Plain extends Named {
    private final String secret = SECRET;
  }

  record Text(String name, URI secret) {}

  @Test
  void withAMapperEveryClassUsesJackson() {
    assertThat(sent(new Plain())).contains(SECRET);
    for (Object mapper : mappers()) {
      arrowbic = arrowbic.newBuilder().mapper(mapper).build();
      assertRefusedUntilDeclared(new Plain());
    }
    assertThatThrownBy(() -> arrowbic.newBuilder().mapper("json"))
        .hasMessageContaining("is no mapper");
  }

  @Test
  @SuppressWarnings("serial") // The modifier is never serialized.
  void whatAModuleMasksIsRefused() {
    BeanSerializerModifier modifier =
        new BeanSerializerModifier() {
          @Override
          public List<BeanPropertyWriter> changeProperties(
              SerializationConfig config, BeanDescription bean, List<BeanPropertyWriter> writers) {
            writers.stream()
                .filter(writer -> writer.getName().equals("secret"))
                .forEach(writer -> writer.assignSerializer(new Mask()));
            return writers;
          }
        };
    for (Object mapper :
        List.of(
            new ObjectMapper()
                .registerModule(new SimpleModule().addSerializer(URI.class, new Mask())),
            new ObjectMapper().registerModule(new SimpleModule().setSerializerModifier(modifier)),
            JsonMapper.builder()
                .addModule(
                    new tools.jackson.databind.module.SimpleModule()
                        .addSerializer(URI.class, new Mask3()))
                .build())) {
      arrowbic = arrowbic.newBuilder().mapper(mapper).build();
      assertRefusedUntilDeclared(new Text("Ann", URI.create(SECRET)));
    }
  }

  @Test
  void aTypeThatTheMapperIgnoresIsLeftOut() {
    ObjectMapper older = new ObjectMapper();
    older.configOverride(URI.class).setIsIgnoredType(true);
    for (Object mapper :
        List.of(
            older,
            JsonMapper.builder()
                .withConfigOverride(URI.class, type -> type.setIsIgnoredType(true))
                .build())) {
      arrowbic = arrowbic.newBuilder().mapper(mapper).build();
      assertThat(columns(Text.class)).containsExactly("name");
    }
  }

  static class Sometimes {
    @JsonProperty private final String secret;

    Sometimes(String secret) {
      this.secret = secret;
    }

    public String getSecret() {
      return secret.startsWith("4") ? "****" : secret;
    }
  }

  @Test
  void aGetterIsCheckedOnEveryItem() {
    List<Sometimes> items = new ArrayList<>(Collections.nCopies(50_000, new Sometimes("open")));
    items.add(new Sometimes(SECRET));
    assertThatThrownBy(() -> arrowbic.array(items))
        .hasMessageContainingAll("at row 50000", "Sometimes.secret")
        .hasMessageNotContaining(SECRET);
  }

  record UserId(long value) {
    @Override
    public String toString() {
      return "u" + value;
    }
  }

  static class Wrapping {
    @JsonSerialize(using = ToStringSerializer.class)
    public long id = 1;

    @JsonSerialize(using = ToStringSerializer.class)
    public UserId user = new UserId(2);

    private final Set<String> tags = new HashSet<>(Set.of("b", "a"));
    private final String note = "n";
    private String unset;
    private final UUID key = new UUID(1, 2);
    private final int[] counts = {1};
    private final LocalDateTime created = LocalDateTime.of(2024, 1, 2, 3, 4);
    private final LocalDateTime changed = created.plusDays(1);
    private final BigDecimal price = new BigDecimal("1.5");
    private final Map<UserId, String> names = Map.of(user, "n");
    private List<String> onUse;

    @JsonProperty("made")
    public LocalDateTime getFirstSeen() {
      return created;
    }

    @JsonProperty("touched")
    public LocalDateTime getLastSeen() {
      return changed;
    }

    public BigDecimal getPrice() {
      return price.setScale(2);
    }

    public Map<UserId, String> getNames() {
      return names;
    }

    public List<String> getOnUse() {
      onUse = onUse == null ? new ArrayList<>() : onUse;
      return onUse;
    }

    public List<String> getTags() {
      return tags.stream().sorted().toList();
    }

    public Optional<String> getNote() {
      return Optional.of(note);
    }

    public String getUnset() {
      return unset == null ? "none" : unset;
    }

    public String getKey() {
      return key.toString();
    }

    public int[] getCounts() {
      return counts.clone();
    }
  }

  @Test
  void whatHidesNothingNeedsNoDeclaration() {
    assertThat(columns(Wrapping.class)).hasSize(12).containsSequence("made", "touched");
    assertThat(readAs(Wrapping.class, new Wrapping()))
        .usingRecursiveComparison()
        .isEqualTo(new Wrapping());
  }

  static final class Before {
    record User(String name, String secret) {}

    private Before() {}
  }

  @SuppressWarnings("SameNameButDifferent") // It is a later version of that class.
  record User(String name, @JsonIgnore String secret) {}

  @Test
  void aFieldThatIsIgnoredLaterIsNeverWrittenAgain() {
    for (ItemFiles files : List.of(Ipc.of(arrowbic), Parquet.of(arrowbic))) {
      Path first = directory.resolve("first");
      Path again = directory.resolve("again");
      files.write(first, Before.User.class, List.of(new Before.User("Ann", SECRET)));
      try (var read = files.read(first, User.class)) {
        assertThat(read).containsExactly(new User("Ann", null));
        assertThat(new String(Ipc.of(arrowbic).toBytes(read), ISO_8859_1)).doesNotContain(SECRET);
        files.write(again, read);
      }
      try (var unknown = files.read(again)) {
        assertThat(unknown.get(0)).hasToString("User[name=Ann]");
      }
    }
  }
}
