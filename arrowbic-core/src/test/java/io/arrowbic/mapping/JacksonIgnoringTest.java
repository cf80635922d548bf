package io.arrowbic.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonIncludeProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.arrowbic.annotation.Column;
import io.arrowbic.error.MappingException;
import io.arrowbic.ipc.Ipc;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which field an ignoring annotation means, where accessors and fields do not simply pair up. */
@SuppressWarnings({"unused", "EffectivelyPrivate"})
class JacksonIgnoringTest extends RoundTripTest {
  private List<String> columns(Class<?> type) {
    return arrowbic.schema(type).getFields().stream().map(Field::getName).toList();
  }

  static class Named {
    public String name = "a";
  }

  static class OnlySet extends Named {
    private String password;

    @JsonIgnore
    public String getPassword() {
      return password;
    }

    @JsonProperty
    public void setPassword(String password) {
      this.password = password;
    }
  }

  static class OnlyCreated extends Named {
    private final String password;

    @JsonCreator
    OnlyCreated(@JsonProperty("password") String password) {
      this.password = password;
    }

    @JsonIgnore
    public String getPassword() {
      return password;
    }
  }

  static class WriteOnlyParameter extends Named {
    private final String password;

    @JsonCreator
    WriteOnlyParameter(
        @JsonProperty(value = "password", access = JsonProperty.Access.WRITE_ONLY) String given) {
      password = given;
    }

    public String getPassword() {
      return password;
    }
  }

  static class Prefixed extends Named {
    private char[] mPassword;

    @JsonIgnore
    public char[] getPassword() {
      return mPassword.clone();
    }
  }

  static class OtherName extends Named {
    private String hash;

    @JsonIgnore
    public String getPassword() {
      return hash;
    }

    @JsonIgnore
    public String getCredentials() {
      return hash;
    }
  }

  @JsonIgnoreProperties("password")
  static class Listed extends Named {
    private String _password;

    public String getPassword() {
      return _password;
    }
  }

  static class Masked extends Named {
    @JsonIgnore private String ssn;

    @JsonProperty
    public String getSsn() {
      return "***" + ssn.substring(5);
    }
  }

  static class OtherAnyGetter extends Named {
    @JsonIgnore private final Map<String, String> secrets = new HashMap<>();

    @JsonAnyGetter
    public Map<String, Object> links() {
      return Map.of("self", "/x");
    }
  }

  @ParameterizedTest
  @ValueSource(
      classes = {
        OnlySet.class,
        OnlyCreated.class,
        WriteOnlyParameter.class,
        Prefixed.class,
        OtherName.class,
        Listed.class,
        Masked.class,
        OtherAnyGetter.class
      })
  void aSecretIsNotWritten(Class<?> type) {
    assertThat(columns(type)).containsExactly("name");
  }

  interface Removable {
    Instant getRemoved();

    @JsonIgnore
    default boolean isRemoved() {
      return getRemoved() != null;
    }
  }

  @JsonIgnoreProperties("user_id")
  static class Helped implements Removable {
    private String role;
    private List<String> items;
    private Instant deleted;
    private Instant removed;
    private boolean isValid;
    private String email;
    private long userId;

    public String getRole() {
      return role;
    }

    @JsonIgnore
    public Optional<String> role() {
      return Optional.ofNullable(role);
    }

    @JsonIgnore
    public int items() {
      return items.size();
    }

    @JsonIgnore
    public boolean isDeleted() {
      return deleted != null;
    }

    @Override
    public Instant getRemoved() {
      return removed;
    }

    public boolean getIsValid() {
      return isValid;
    }

    @JsonIgnore
    public boolean isValid() {
      return isValid && role != null;
    }

    public String getEmail() {
      return email;
    }

    @JsonIgnore
    public String getUsername() {
      return email;
    }

    public long getUserId() {
      return userId;
    }
  }

  @JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
  static class Visible {
    private String email;

    @JsonIgnore
    public String getUsername() {
      return email;
    }
  }

  @Test
  void anIgnoredHelperTakesNoFieldWithIt() {
    // Jackson drops a whole property for a helper of its name, which may not be what was meant.
    assertThatThrownBy(() -> columns(Helped.class))
        .hasMessageContainingAll("Helped.items", "Helped.deleted", "Helped.removed");
    arrowbic =
        builder()
            .column(Helped.class, "items", c -> c)
            .column(Helped.class, "deleted", c -> c)
            .column(Helped.class, "removed", c -> c)
            .build();
    assertThat(columns(Helped.class))
        .containsExactly("role", "items", "deleted", "removed", "isValid", "email", "userId");
    assertThat(columns(Visible.class)).containsExactly("email");
  }

  static class Price {
    @JsonIgnore String note;
    public long cents = 29;
    public Named owner;

    public double getAmount() {
      return cents / 100.0;
    }

    public void setAmount(double amount) {
      cents = (long) (amount * 100);
    }

    public String getOwnerName() {
      return owner.name;
    }

    public void setOwnerName(String name) {
      owner.name = name;
    }

    public String getLabel() {
      return note;
    }

    public void setLabel(String label) {
      note = label;
      cents = 0;
    }
  }

  @Test
  void accessorsThatChangeStoredFieldsAreNotStored() {
    assertThat(columns(Price.class)).containsExactly("note", "cents", "owner");
    assertRoundTrips(Price.class, List.of(new Price()));
  }

  static class TwoMaps {
    @JsonIgnore private final Map<String, Object> extra = new HashMap<>();
    @JsonIgnore private final Map<String, Object> secrets = new HashMap<>();

    @JsonAnyGetter
    public Map<String, Object> any() {
      return Collections.unmodifiableMap(extra);
    }
  }

  @Test
  void theMapThatTheAnyGetterGivesIsStored() {
    TwoMaps item = new TwoMaps();
    item.extra.put("k", 1);
    assertThat(columns(TwoMaps.class)).containsExactly("extra");
    assertRoundTrips(TwoMaps.class, List.of(item));
  }

  @JsonIgnoreProperties(value = "petType", allowSetters = true)
  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "petType", visible = true)
  @JsonSubTypes(@JsonSubTypes.Type(value = Cat.class, name = "cat"))
  static class Animal {
    String petType = "ferret";
  }

  static class Cat extends Animal {
    Cat() {
      petType = null;
    }
  }

  @Test
  void theDiscriminatorIsStored() {
    Cat cat = new Cat();
    cat.petType = "cat";
    assertThat(columns(Cat.class)).containsExactly("petType");
    assertRoundTrips(Animal.class, List.of(cat, new Animal()));
  }

  @JsonSubTypes(@JsonSubTypes.Type(Admin.class))
  static class User {
    @JsonIgnore String token;
  }

  static class Admin extends User {}

  @Test
  void anIgnoredColumnIsNeverRead() {
    User user = new User();
    user.token = "t";
    Ipc ipc = Ipc.of(arrowbic);
    try (var written = builder().ignoreOtherAnnotations().build().array(User.class, List.of(user));
        var read = ipc.fromBytes(ipc.toBytes(written), User.class)) {
      assertThat(read.get(0).token).isNull();
    }
  }

  @JsonIncludeProperties({"name", "default", "class"})
  static class Underscored {
    private final String _name;
    private String _default;
    private String _class = "c";
    private String other;

    @JsonCreator
    Underscored(@JsonProperty("name") String name, @JsonProperty("default") String given) {
      _name = name;
      _default = given;
    }

    public String getName() {
      return _name;
    }

    @JsonProperty("default")
    public String getDefault() {
      return _default;
    }

    @JsonProperty("class")
    public String getPropertyClass() {
      return _class;
    }
  }

  @Test
  void aFieldGoesByTheNameOfItsGetter() {
    assertThat(columns(Underscored.class)).containsExactly("_name", "default", "class");
    assertRoundTrips(Underscored.class, List.of(new Underscored("n", "d")));
  }

  static class MaskedAndSet {
    @JsonIgnore private String ssn;

    @JsonProperty
    public String getSsn() {
      return "***" + ssn.substring(5);
    }

    @JsonProperty
    public void setSsn(String ssn) {
      this.ssn = ssn;
    }
  }

  @Test
  void aFieldThatJacksonWritesInPartIsRefused() {
    record Event(@JsonIgnoreProperties("password") Map<String, Object> attributes) {}
    assertThatThrownBy(() -> columns(Event.class))
        .isInstanceOf(MappingException.class)
        .hasMessageContainingAll("Event.attributes", "keys", "@Column");
    assertThatThrownBy(() -> columns(MaskedAndSet.class))
        .isInstanceOf(MappingException.class)
        .hasMessageContainingAll("MaskedAndSet.ssn", "getter", "@Column");
    record Declared(
        @Column @JsonIgnoreProperties("password") Map<String, Object> attributes,
        @JsonIgnoreProperties("name") Map<String, Named> users,
        @JsonIgnoreProperties(ignoreUnknown = true) Map<String, Object> rest) {}
    assertThat(columns(Declared.class)).containsExactly("attributes", "users", "rest");
  }

  record Strict(String name, @JsonIgnore String password) {
    Strict {
      Objects.requireNonNull(password);
    }
  }

  static class StrictPojo {
    public final String name;
    @JsonIgnore final String password;

    @JsonCreator
    StrictPojo(@JsonProperty("name") String name, @JsonProperty("password") String password) {
      this.name = name;
      this.password = Objects.requireNonNull(password);
    }
  }

  @Test
  void anIgnoredFieldThatIsRequiredIsNamed() {
    assertThatThrownBy(() -> arrowbic.array(Strict.class, List.of(new Strict("a", "p"))))
        .hasMessageContainingAll("row 0", "the ignored password", "defaultValue");
    assertThatThrownBy(() -> arrowbic.array(List.of(new StrictPojo("a", "p"))))
        .hasMessageContainingAll("row 0", "the ignored password", "defaultValue");
    arrowbic =
        builder()
            .column(Strict.class, "password", options -> options.ignore().withDefault("-"))
            .build();
    assertThat(readAs(Strict.class, new Strict("a", "p"))).containsExactly(new Strict("a", "-"));
  }

  static class TwoWays {
    public String name;

    TwoWays() {}

    @JsonCreator
    TwoWays(@JsonProperty("name") String name) {
      this.name = Objects.requireNonNull(name);
    }
  }

  @Test
  void aCreatorThatIsNotNeededRefusesNothing() {
    assertRoundTrips(TwoWays.class, List.of(new TwoWays(), new TwoWays("a")));
  }

  static class Shown extends Named {
    @JsonProperty transient String shown;
  }

  @Test
  void aTransientFieldThatJacksonWritesIsStored() {
    Shown item = new Shown();
    item.shown = "v";
    assertThat(readAs(Shown.class, item).get(0).shown).isEqualTo("v");
  }
}
