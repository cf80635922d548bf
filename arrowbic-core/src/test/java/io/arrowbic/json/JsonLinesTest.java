package io.arrowbic.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.arrowbic.Arrowbic;
import io.arrowbic.annotation.Column;
import io.arrowbic.testing.AllocatorTest;
import io.arrowbic.value.Tensor;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class JsonLinesTest extends AllocatorTest {
  private final Arrowbic arrowbic = Arrowbic.builder().allocator(allocator).build();

  private String json(Object... items) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (var array = arrowbic.array(Arrays.asList(items))) {
      JsonLines.write(array, out);
    }
    return out.toString(UTF_8);
  }

  @Test
  void containersFollowTheirStorage() {
    record Row(
        @Column(name = "a b") Map<String, Integer> byName,
        Map<Integer, String> byNumber,
        Tensor<Long> tensor) {}
    assertThat(
            json(
                new Row(
                    Map.of("k", 1),
                    Map.of(1, "v"),
                    Tensor.from(Long.class, new long[][] {{1}, {2}})),
                new Row(Map.of(), Map.of(), null),
                null))
        .isEqualTo(
            """
            {"a b":{"k":1},"byNumber":[[1,"v"]],"tensor":[[1],[2]]}
            {"a b":{},"byNumber":[],"tensor":null}
            null
            """);
  }

  @Test
  void leavesAreExact() {
    record Row(
        double real,
        float single,
        @Column(precision = 20, scale = 10) BigDecimal decimal,
        byte[] bytes,
        UUID id,
        Instant time,
        JsonNode json) {}
    assertThat(
            json(
                new Row(
                    Double.NaN,
                    0.1f,
                    BigDecimal.ZERO,
                    new byte[] {0, -1},
                    new UUID(0, 1),
                    Instant.EPOCH,
                    JsonNodeFactory.instance.arrayNode().add(1))))
        .isEqualTo(
            """
            {"real":"NaN","single":0.1,"decimal":0.0000000000,"bytes":"AP8=","id":"00000000-0000-0000-0000-000000000001","time":"1970-01-01T00:00:00Z","json":[1]}
            """);
  }

  @Test
  void noControlCharacterReachesTheTerminal() {
    assertThat(json("\u001b\u007f\u009bé\ud83d\ude00"))
        .isEqualToIgnoringCase("\"\\u001b\\u007f\\u009bé\ud83d\ude00\"\n");
  }
}
