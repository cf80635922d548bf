package io.arrowbic.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import io.arrowbic.Arrowbic;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files that were written before a class had the annotations of Jackson's that it has now. */
@SuppressWarnings("SameNameButDifferent") // They are two versions of one class.
class AnnotatedEvolutionTest extends RoundTripTest {
  private final Arrowbic unaware = builder().ignoreOtherAnnotations().build();
  @TempDir Path directory;

  private <T> List<T> reread(Arrowbic writer, Object item, Class<T> type) {
    Path path = directory.resolve("items." + formats().get(0));
    try (var written = writer.array(List.of(item))) {
      files(writer, path).write(path, written);
    }
    try (var read = files(arrowbic, path).read(path, type)) {
      return read.toList();
    }
  }

  static final class Before {
    enum State {
      @JsonProperty("ACTIVE")
      ENABLED
    }

    @JsonSubTypes(@JsonSubTypes.Type(value = Debit.class, name = "Card"))
    sealed interface Payment {}

    record Debit(int number) implements Payment {}

    record User(
        @JsonProperty("name") String shown,
        @JsonProperty("id") String publicId,
        State state,
        Payment payment) {}

    private Before() {}
  }

  enum State {
    @JsonProperty("ACTIVE")
    ENABLED,
    @JsonProperty("RUNNING")
    ACTIVE
  }

  @JsonSubTypes({
    @JsonSubTypes.Type(value = Debit.class, name = "Card"),
    @JsonSubTypes.Type(value = Card.class, name = "Credit")
  })
  sealed interface Payment {}

  record Debit(int number) implements Payment {}

  record Card(int number) implements Payment {}

  record User(
      @JsonProperty("name") String shown,
      @JsonProperty("login") Optional<String> name,
      @JsonProperty("id") String publicId,
      @JsonIgnore String id,
      State state,
      Payment payment) {}

  @Test
  void aNameOfJacksonsKeepsItsMeaningWhenJavaTakesIt() {
    Before.User written = new Before.User("Ann", "p1", Before.State.ENABLED, new Before.Debit(4));
    assertThat(reread(arrowbic, written, User.class))
        .containsExactly(
            new User("Ann", Optional.empty(), "p1", null, State.ENABLED, new Debit(4)));
  }

  @Test
  void aClassThatGainsItsFirstSuchNameStillMerges() {
    record Plain(int id) {}
    record Named(int id, @JsonProperty("nick_name") Optional<String> nick) {}
    String ending = "." + formats().get(0);
    Path first = directory.resolve("1" + ending);
    var files = files(arrowbic, first);
    files.write(first, Plain.class, List.of(new Plain(1)));
    files.write(
        directory.resolve("2" + ending), Named.class, List.of(new Named(2, Optional.of("b"))));
    try (var all = files.read(directory);
        var named = all.as(Named.class)) {
      assertThat(named)
          .containsExactly(new Named(1, Optional.empty()), new Named(2, Optional.of("b")));
    }
  }

  record Login(@JsonProperty("user_name") String name, @JsonIgnore String hash) {}

  record Account(@JsonProperty("id") String publicId, @JsonIgnore String id, Login login) {}

  @Test
  void theColumnOfAnIgnoredFieldDoesNotPassForAnother() {
    Account item = new Account("p1", "7", new Login("ann", "x"));
    for (String name : List.of("1.", "2.")) {
      Path path = directory.resolve(name + formats().get(0));
      files(unaware, path).write(path, Account.class, List.of(item));
    }
    Path format = Path.of("1." + formats().get(0));
    assertThatThrownBy(() -> files(arrowbic, format).read(directory, Account.class))
        .hasMessageContainingAll("\"id\"", "publicId", "ignoreOtherAnnotations()");
    try (var all = files(unaware, format).read(directory, Account.class)) {
      assertThat(all).containsExactly(item, item);
    }
    assertThat(reread(arrowbic, item, Account.class))
        .containsExactly(new Account("p1", null, new Login("ann", null)));
  }

  @JsonFormat(shape = JsonFormat.Shape.OBJECT)
  enum Plan {
    FREE;

    public Duration getTrial() {
      return Duration.ZERO;
    }
  }

  enum Wire {
    A,
    UNKNOWN;

    @JsonValue
    String code() {
      if (this == UNKNOWN) {
        throw new IllegalStateException("no code");
      }
      return "a";
    }
  }

  @JsonFormat(shape = JsonFormat.Shape.NUMBER)
  enum Position {
    FIRST,
    SECOND
  }

  @Test
  void anEnumThatJacksonDoesNotNameKeepsJavasNames() {
    record Enums(Plan plan, Wire wire, Position position) {}
    Enums item = new Enums(Plan.FREE, Wire.UNKNOWN, Position.SECOND);
    assertThat(arrowbic.schema(Enums.class)).isEqualTo(unaware.schema(Enums.class));
    assertThat(reread(unaware, item, Enums.class)).containsExactly(item);
  }

  record Secret(String text) {
    @JsonValue
    String masked() {
      return "***";
    }
  }

  record Sku(@JsonValue String text) {}

  @Test
  void storedFieldsThatTheJsonValueCannotHoldNeedJavasView() {
    record Values(Secret secret, List<Sku> skus) {}
    Values item = new Values(new Secret("s"), List.of(new Sku(null), new Sku("x")));
    assertThatThrownBy(() -> reread(unaware, item, Values.class))
        .hasMessageContainingAll("Values.secret", "@JsonValue", "ignoreOtherAnnotations()");
    arrowbic = unaware;
    assertThat(reread(unaware, item, Values.class)).containsExactly(item);
  }

  enum Shown {
    @JsonProperty("one")
    ONE,
    TWO;

    @Override
    public String toString() {
      return "Number " + name();
    }
  }

  @Test
  @SuppressWarnings("serial") // The subclass is never serialized.
  void howAMapperWritesTextDoesNotShapeColumns() {
    record Row(Shown shown, AnnotatedClasses.Code code) {}
    for (SerializationFeature feature :
        List.of(
            SerializationFeature.WRAP_ROOT_VALUE,
            SerializationFeature.WRITE_ENUMS_USING_INDEX,
            SerializationFeature.WRITE_ENUMS_USING_TO_STRING)) {
      ObjectMapper subclass = new ObjectMapper() {}.enable(feature);
      assertThat(builder().mapper(subclass).build().schema(Row.class))
          .as("%s", feature)
          .isEqualTo(arrowbic.schema(Row.class));
    }
  }
}
