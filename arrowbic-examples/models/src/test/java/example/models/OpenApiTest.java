package example.models;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.openapitools.jackson.nullable.JsonNullable;
import org.openapitools.jackson.nullable.JsonNullableJackson3Module;
import org.openapitools.jackson.nullable.JsonNullableModule;

/** A model with the habits of those that openapi-generator makes. */
class OpenApiTest extends ModelTest {
  @JsonIgnoreProperties(value = "petType", allowSetters = true)
  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "petType", visible = true)
  public static class Pet {
    private String petType = "Pet";
    private JsonNullable<String> nickName = JsonNullable.undefined();
    private String _default;
    private List<String> tags = new ArrayList<>();
    private Map<String, Object> additionalProperties;

    @JsonProperty("petType")
    public String getPetType() {
      return petType;
    }

    @JsonIgnore
    public String getNickName() {
      return nickName.orElse(null);
    }

    @JsonProperty("nick_name")
    @JsonInclude(JsonInclude.Include.USE_DEFAULTS)
    public JsonNullable<String> getNickName_JsonNullable() {
      return nickName;
    }

    @JsonProperty("nick_name")
    public void setNickName_JsonNullable(JsonNullable<String> nickName) {
      this.nickName = nickName;
    }

    public void setNickName(String nickName) {
      this.nickName = JsonNullable.of(nickName);
    }

    @JsonProperty("default")
    public String getDefault() {
      return _default;
    }

    @JsonProperty("tags")
    @JsonInclude(JsonInclude.Include.ALWAYS)
    public List<String> getTags() {
      return tags;
    }

    @JsonAnyGetter
    public Map<String, Object> getAdditionalProperties() {
      return additionalProperties;
    }

    /** Two that are undefined are equal only if they are one object. */
    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean equals(Object other) {
      return other instanceof Pet that
          && (nickName == that.nickName
              || (nickName.isPresent()
                  && that.nickName.isPresent()
                  && Objects.equals(nickName.get(), that.nickName.get())))
          && petType.equals(that.petType)
          && Objects.equals(_default, that._default)
          && tags.equals(that.tags)
          && Objects.equals(additionalProperties, that.additionalProperties);
    }

    @Override
    public int hashCode() {
      return tags.hashCode();
    }
  }

  static Stream<Object> mappers() {
    return Stream.of(
        Optional.empty(),
        new ObjectMapper().registerModule(new JsonNullableModule()),
        tools.jackson.databind.json.JsonMapper.builder()
            .addModule(new JsonNullableJackson3Module())
            .build());
  }

  @ParameterizedTest
  @MethodSource("mappers")
  void allThreeStatesComeBack(Object mapper) {
    arrowbic = mapper instanceof Optional ? arrowbic : arrowbic.newBuilder().mapper(mapper).build();
    assertThat(columns(Pet.class))
        .containsExactly("petType", "nick_name", "default", "tags", "additionalProperties");
    for (JsonNullable<String> state :
        List.of(
            JsonNullable.<String>undefined(),
            JsonNullable.<String>of(null),
            JsonNullable.of("Rex"))) {
      Pet pet = new Pet();
      pet.nickName = state;
      pet._default = "d";
      pet.tags.add("t");
      pet.additionalProperties = Map.of("k", 1L);
      assertThat(((Pet) assertComesBackEqual(pet)).nickName).isEqualTo(state);
    }
  }

  @Test
  void whatItsHolderIgnoresIsLeftOutOfTheValueInside() {
    record User(String name, String password) {}
    record Patch(@JsonIgnoreProperties("password") JsonNullable<User> user) {}
    assertThat(readAs(Patch.class, new Patch(JsonNullable.of(new User("a", "secret")))))
        .isEqualTo(new Patch(JsonNullable.of(new User("a", null))));
  }
}
