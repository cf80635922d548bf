package io.arrowbic.mapping;

import static io.arrowbic.series.Series.col;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonIgnoreType;
import com.fasterxml.jackson.annotation.JsonIncludeProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import io.arrowbic.Naming;
import io.arrowbic.annotation.Column;
import io.arrowbic.json.JsonLines;
import io.arrowbic.mapping.AnnotatedClasses.Code;
import io.arrowbic.mapping.AnnotatedClasses.Customer;
import io.arrowbic.mapping.AnnotatedClasses.Email;
import io.arrowbic.mapping.AnnotatedClasses.Side;
import io.arrowbic.mapping.AnnotatedClasses.Status;
import io.arrowbic.mapping.AnnotatedClasses.Swapped;
import io.arrowbic.series.Series;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What Jackson's annotations name, and what they leave out. */
@SuppressWarnings({"unused", "EffectivelyPrivate"})
class JacksonNamesTest extends RoundTripTest {
  private List<String> columns(Class<?> type) {
    return arrowbic.schema(type).getFields().stream().map(Field::getName).toList();
  }

  @Test
  void namesCountEverywhere() throws IOException {
    Customer ann = AnnotatedClasses.customers().get(0);
    List<Customer> items =
        List.of(
            new Customer(
                ann.name(),
                3,
                null,
                ann.status(),
                ann.side(),
                ann.code(),
                ann.email(),
                ann.route(),
                ann.payments()));
    assertRoundTrips(Customer.class, items);
    ByteArrayOutputStream json = new ByteArrayOutputStream();
    try (var array = arrowbic.array(items)) {
      JsonLines.write(array, json);
    }
    assertThat(json.toString(UTF_8).strip())
        .isEqualTo(
            """
        {"first_name":"Ann","login_count":3,"status":"active","side":"RIGHT","code":"OK","email":"a@b","route":{"to":"here","from":"there"},\
        "payments":[{"type":"card","card":{"last_four":"1234"}},{"type":"cash","card":null}]}""");
  }

  @Test
  void constantsAndValuesWorkInFilters() {
    try (var array = arrowbic.array(AnnotatedClasses.customers())) {
      for (Series ann :
          List.of(
              col("status").eq(Status.ACTIVE),
              col("status").eq("active"),
              col("status").lt(Status.HELD),
              col("side").eq(Side.LEFT),
              col("code").eq(Code.OK),
              col("code").eq(200),
              col("email").eq(new Email("a@b")))) {
        try (var found = array.filter(ann)) {
          assertThat(found).as("%s", ann).extracting(Customer::name).containsExactly("Ann");
        }
      }
    }
  }

  static class OnField {
    public String name = "a";
    @JsonIgnore String passwordHash = "secret";
  }

  static class OnGetter {
    public String name = "a";
    private String passwordHash = "secret";
    private boolean isAdmin = true;

    @JsonIgnore
    public String getPasswordHash() {
      return passwordHash;
    }

    @JsonIgnore
    public boolean isAdmin() {
      return isAdmin;
    }
  }

  @JsonIgnoreProperties("password_hash")
  @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
  static class OnClass {
    public String name = "a";
    String passwordHash = "secret";
  }

  interface Secretive {
    @JsonIgnore
    String passwordHash();
  }

  record OnInterface(String name, String passwordHash) implements Secretive {}

  record WriteOnly(
      String name, @JsonProperty(access = JsonProperty.Access.WRITE_ONLY) String passwordHash) {}

  @JsonIncludeProperties("name")
  record Included(String name, String passwordHash) {}

  @JsonIgnoreType
  record Secret(String text) {}

  record OnType(String name, Secret passwordHash) {}

  @ParameterizedTest
  @ValueSource(
      classes = {
        OnField.class,
        OnGetter.class,
        OnClass.class,
        OnInterface.class,
        WriteOnly.class,
        Included.class,
        OnType.class
      })
  void whatIsIgnoredIsNotWrittenAndAllElseIs(Class<?> type) {
    assertThat(columns(type)).containsExactly("name");
  }

  @Test
  void aFieldMayIgnorePropertiesOfItsValue() {
    record User(String name, String passwordHash) {}
    record Team(@JsonIgnoreProperties("passwordHash") List<User> users) {}
    assertThat(readAs(Team.class, new Team(List.of(new User("a", "secret")))))
        .containsExactly(new Team(List.of(new User("a", null))));
  }

  @Test
  void columnWinsAndOneSettingTurnsTheRestOff() {
    record Both(
        @JsonProperty("j") @Column(name = "c") int a,
        @JsonIgnore @Column int keptAnyway,
        @JsonProperty("ownName") int ownName,
        @JsonIgnore int gone) {}
    assertThat(columns(Both.class)).containsExactly("c", "keptAnyway", "ownName");
    arrowbic = builder().naming(Naming.SNAKE_CASE).build();
    assertThat(columns(Both.class)).containsExactly("c", "kept_anyway", "ownName");
    arrowbic = builder().ignoreOtherAnnotations().build();
    assertThat(columns(Both.class)).containsExactly("c", "keptAnyway", "ownName", "gone");
  }

  @Test
  void aliasesAndDefaultsOfConstantsAreRead() {
    enum Size {
      SMALL,
      @JsonEnumDefaultValue
      OTHER
    }
    record Old(String surname, String status, String size) {}
    record New(@JsonAlias({"family", "surname"}) String last, Status status, Size size) {}
    assertThat(readAs(New.class, new Old("Li", "paused", "huge"), new Old("Ng", "ACTIVE", "SMALL")))
        .containsExactly(
            new New("Li", Status.HELD, Size.OTHER), new New("Ng", Status.ACTIVE, Size.SMALL));
  }

  @Test
  @EnabledIfSystemProperty(named = "arrowbic.roundTrips", matches = "parquet")
  void anotherWritersFileIsReadByJacksonsNames() {
    record Person(@JsonProperty("first_name") String name) {}
    try (var read =
        parquet(arrowbic)
            .read(Path.of("src/test/resources/cases/json-names.parquet"), Person.class)) {
      assertThat(read.get(0).name()).isEqualTo("Ann");
    }
  }

  @Test
  void swappedNamesDoNotPassForTheColumnsOfAnotherClass() {
    record Plain(String to, String from) {}
    assertRoundTrips(Swapped.class, List.of(new Swapped("here", "there")));
    assertThat(readAs(Plain.class, new Swapped("here", "there")))
        .containsExactly(new Plain("here", "there"));
    assertThatThrownBy(() -> readAs(Swapped.class, new Plain("there", "here")))
        .hasMessageContainingAll("\"to\"", "ignoreOtherAnnotations()", "@Column(name");
    record Declared(
        @Column(name = "to") @JsonProperty("to") String from,
        @Column(name = "from") @JsonProperty("from") String to) {}
    assertThat(readAs(Declared.class, new Plain("there", "here")))
        .containsExactly(new Declared("there", "here"));
    arrowbic = builder().ignoreOtherAnnotations().build();
    assertThat(readAs(Swapped.class, new Plain("there", "here")))
        .containsExactly(new Swapped("here", "there"));
  }

  static class Generated {
    @JsonIgnore
    private final Map<String, Object> additionalProperties = new HashMap<>(Map.of("k", 1));

    @JsonIgnore private long cents;

    @JsonAnyGetter
    public Map<String, Object> getAdditionalProperties() {
      return additionalProperties;
    }

    public BigDecimal getAmount() {
      return BigDecimal.valueOf(cents, 2);
    }

    public void setAmount(BigDecimal amount) {
      cents = amount.movePointRight(2).longValueExact();
    }
  }

  @Test
  void anIgnoredFieldThatJacksonWritesInAnotherFormIsKept() {
    Generated item = new Generated();
    item.setAmount(new BigDecimal("1.25"));
    item.getAdditionalProperties().put("more", List.of(2L));
    assertThat(columns(Generated.class)).containsExactly("additionalProperties", "amount");
    assertRoundTrips(Generated.class, List.of(item));
  }

  @Test
  void theMixInsOfTheUsersMapperCount() {
    record Foreign(String firstName, String token) {}
    @JsonIgnoreProperties("token")
    interface MixIn {}
    arrowbic =
        builder()
            .mapper(
                new ObjectMapper()
                    .addMixIn(Foreign.class, MixIn.class)
                    .setPropertyNamingStrategy(PropertyNamingStrategies.KEBAB_CASE))
            .build();
    assertThat(columns(Foreign.class)).containsExactly("first-name");
  }
}
