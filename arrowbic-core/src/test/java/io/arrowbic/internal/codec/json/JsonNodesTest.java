package io.arrowbic.internal.codec.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.arrowbic.codec.Buffers;
import io.arrowbic.codec.Encoder;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.codec.leaf.TextCodecs;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.testing.AllocatorTest;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Random;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonNodesTest extends AllocatorTest {
  private String format(JsonNode node) {
    Field text = Fields.nullable("json", ArrowType.Utf8.INSTANCE);
    try (Buffers buffers = new Buffers(allocator, 1 << 20)) {
      Encoder<JsonNode> encoder =
          JsonCodecs.codec(text, JsonNodes.MODEL, same -> same).encoder(buffers);
      encoder.add(node);
      return TextCodecs.codec(text).decoder(encoder.finish()).get(0);
    }
  }

  private final ObjectMapper jackson = new ObjectMapper();

  @Test
  void everyKindOfNumberComesBackEqualAloneAndFarIntoALongText() {
    Random random = new Random(1);
    ObjectNode tree = jackson.createObjectNode();
    for (int i = 0; i < 2000; i++) {
      long bits = random.nextLong() >> random.nextInt(Long.SIZE);
      ArrayNode numbers =
          tree.putArray("\t" + i)
              .add((short) bits)
              .add((int) bits)
              .add(bits)
              .add(BigInteger.valueOf(bits).shiftLeft(random.nextInt(20)))
              .add(BigDecimal.valueOf(bits, random.nextInt(-5, 25)))
              .add(Math.scalb((float) bits, random.nextInt(-160, 60)))
              .add(Math.scalb((double) bits, random.nextInt(-1100, 900)));
      numbers.forEach(number -> assertThat(again(number)).isEqualTo(number));
      tree.set("member" + i, numbers.get(i % numbers.size()));
    }

    assertThat(again(tree)).isEqualTo(tree);
  }

  @Test
  void formatOneNamesEachClassByItsTabs() throws JsonProcessingException {
    ArrayNode tree =
        jackson
            .createArrayNode()
            .add(5L)
            .add(new BigDecimal("0.5"))
            .add(0.1f)
            .add((short) 5)
            .add(BigInteger.TEN);
    String stored = "[5\t,0.5\t\t,0.1\t\t\t,5\t\t\t\t,10\t\t\t\t\t]";

    assertThat(format(tree)).isEqualTo(stored);
    assertThat(JsonNodes.parse(stored)).isEqualTo(tree);
    assertThat(jackson.readTree(stored)).isEqualTo(jackson.readTree("[5,0.5,0.1,5,10]"));
  }

  @Test
  void aTreeThatJacksonParsedIsStoredAsJacksonPrintsIt() throws JsonProcessingException {
    String text =
        "{\"\":[1,5000000000,-0.0,1.0E-7,10000000000000000000],\"b\":[{},null,true,\"\\t\"]}";

    assertThat(format(jackson.readTree(text))).isEqualTo(text);
    assertThat(JsonNodes.parse(text)).isEqualTo(jackson.readTree(text));
  }

  @Test
  void anotherWritersTabsChangeNoValue() throws JsonProcessingException {
    String text =
        "[1.5\t,0.123456789012\t\t\t,70000\t\t\t\t,1e30\t\t\t\t\t,700\t\t\t\t\t\t,7\t\t\t\t\t\t\t]";

    assertThat(JsonNodes.parse(text)).isEqualTo(jackson.readTree(text));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " ", "[1", "{\"a\":", "{\"a\":1", "1 2", "]", "NaN", "1e9999999999"})
  void whatIsNotOneValueIsRefused(String text) {
    assertThatThrownBy(() -> JsonNodes.parse(text)).isInstanceOf(MappingException.class);
  }

  @Test
  void whatCouldNotBeReadBackIsNotWritten() {
    ArrayNode deep = jackson.createArrayNode();
    ArrayNode inner = deep;
    for (int level = 0; level < 1000; level++) {
      inner = inner.addArray();
    }

    assertThat(again(deep.get(0))).isEqualTo(deep.get(0));
    assertThatThrownBy(() -> format(deep)).hasMessageContaining("nesting depth");
    assertThatThrownBy(() -> format(jackson.createArrayNode().add(BigInteger.TEN.pow(1000))))
        .hasMessageContainingAll("1001 characters", "as text");
  }

  private JsonNode again(JsonNode node) {
    return JsonNodes.parse(format(node));
  }
}
