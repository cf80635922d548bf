import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.arrowbic.Arrowbic;
import io.arrowbic.annotation.Column;
import io.arrowbic.io.ItemFiles;
import io.arrowbic.ipc.Ipc;
import io.arrowbic.json.JsonLines;
import io.arrowbic.parquet.Parquet;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Sends all that goes through Jackson there and back, under the Jackson on the class path. */
public class RoundTrip {
  static final String TEXT = "你好，世界 ❤️ 😀";

  public record Note(String text, Instant time) {}

  public enum Plan {
    @JsonProperty("free")
    @JsonAlias("trial")
    FREE
  }

  public record Event(
      Map<String, Object> open,
      JsonNode tree,
      @Column(json = true) Note note,
      Account account,
      Plan plan) {}

  public record Text(String open) {}

  public static final class Account {
    private final String userName;
    @JsonIgnore private String password;

    @JsonCreator
    public Account(@JsonProperty("user_name") String userName) {
      this.userName = userName;
    }

    @JsonProperty("user_name")
    public String getUserName() {
      return userName;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Account account && userName.equals(account.userName);
    }

    @Override
    public int hashCode() {
      return userName.hashCode();
    }
  }

  public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
    check(Arrowbic.create());
    check(Arrowbic.builder().mapper(new ObjectMapper().findAndRegisterModules()).build());
    if (arguments.length > 0) {
      Object newer = Class.forName("tools.jackson.databind.json.JsonMapper").getConstructor().newInstance();
      check(Arrowbic.builder().mapper(newer).build());
    }
  }

  static void check(Arrowbic arrowbic) throws IOException {
    Account account = new Account(TEXT);
    account.password = "hunter2";
    JsonNode tree = new ObjectMapper().readTree("{\"%s\":[\"%1$s\",1,2.5,null]}".formatted(TEXT));
    Note note = new Note(TEXT, Instant.ofEpochSecond(1, 2));
    List<Object> numbers =
        List.of(
            (byte) 1, (short) 2, 3, 4L, 1L << 40, 0.1f, 2e23, BigInteger.TEN, new BigDecimal("1.50"));
    List<Event> events =
        List.<Map<String, Object>>of(
                Map.of(TEXT, TEXT),
                Map.of("你好，世界", "❤️", "numbers", numbers),
                Map.of("n".repeat(60_000), TEXT.repeat(5_000), "numbers", numbers))
            .stream()
            .map(open -> new Event(open, tree, note, account, Plan.FREE))
            .toList();

    try (var array = arrowbic.array(Event.class, events)) {
      for (ItemFiles files : List.of(Ipc.of(arrowbic), Parquet.of(arrowbic))) {
        try (var back = files.fromBytes(files.toBytes(array), Event.class)) {
          expect("the items", events, back.toList());
          expect("the ignored field", null, back.get(0).account().password);
        }
      }
      try (var stored = array.as(Text.class)) {
        expect("the stored text", "{\"%s\":\"%1$s\"}".formatted(TEXT), stored.get(0).open());
      }
      try (var first = array.slice(0, 1);
          var columns = first.select("open", "tree", "account")) {
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        JsonLines.write(columns, lines);
        expect(
            "the JSON line",
            """
            {"open":{"%s":"%1$s"},"tree":{"%1$s":["%1$s",1,2.5,null]},"account":{"user_name":"%1$s"}}
            """
                .formatted(TEXT),
            lines.toString(UTF_8));
      }
    }
  }

  static void expect(String what, Object expected, Object found) {
    if (!Objects.equals(expected, found)) {
      throw new AssertionError("%s: expected %.500s, found %.500s".formatted(what, expected, found));
    }
  }
}
