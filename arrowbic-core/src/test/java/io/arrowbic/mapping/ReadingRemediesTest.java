package io.arrowbic.mapping;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.collect.ImmutableBiMap;
import com.google.common.collect.ImmutableList;
import io.arrowbic.annotation.Column;
import io.arrowbic.codec.Codec;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.ipc.Ipc;
import io.arrowbic.registry.ArrowbicType;
import io.arrowbic.registry.BindContext;
import io.arrowbic.registry.Codecs;
import io.arrowbic.value.GenericItem;
import io.arrowbic.value.IntEnum;
import io.arrowbic.value.ItemType;
import io.arrowbic.value.Tensor;
import java.math.BigDecimal;
import java.net.URI;
import java.time.Instant;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.Test;

/** Stored values that a class cannot take. */
class ReadingRemediesTest extends RemedyTest {
  record Text(String value) {}

  record Int(int value) {}

  record Whole(long value) {}

  record Bytes(byte[] value) {}

  record Names(List<String> value) {}

  @Test
  void aColumnOfAnotherType() {
    record Flag(boolean value) {}
    Text yes = new Text("yes");
    assertUnreadable(yes, Flag.class, "Declare a type that suits the column", "map(...)");
    assertKept(yes);
    with(
        builder()
            .map(
                "test.flag",
                Boolean.class,
                String.class,
                flag -> flag ? "yes" : "no",
                "yes"::equals),
        () -> assertKeptIn(column(TEXT), "yes", new Flag(true)));
  }

  @Test
  void aColumnOfAnotherTypeThanACustomTypeReads() {
    record Code(String text) {}
    record Coded(Code value) {}
    ArrowbicType type =
        new ArrowbicType("test.code") {
          @Override
          public boolean supports(ItemType type) {
            return type.raw() == Code.class;
          }

          @Override
          public Codec<?> bind(ItemType type, BindContext context) {
            return Codecs.text(context.field(TEXT, List.of())).map(Code::text, Code::new);
          }
        };
    arrowbic = builder().register(type).build();
    assertUnreadable(new Int(1), Coded.class, "Declare a type that suits the column");
    assertKept(new Int(1));
  }

  @Test
  void aNullInAPrimitive() {
    record Boxed(Integer value) {}
    record Maybe(Optional<Integer> value) {}
    assertUnreadable(new Boxed(null), Int.class, "its box, such as Integer, or as an Optional");
    assertReads(new Boxed(null), new Boxed(null), new Maybe(Optional.empty()));
  }

  @Test
  void aNumberThatDoesNotFit() {
    record Decimal(BigDecimal value) {}
    record Real(double value) {}
    Whole large = new Whole(Long.MAX_VALUE);
    assertUnreadable(large, Int.class, "Use a type that holds it; BigDecimal");
    assertReads(large, large, new Decimal(BigDecimal.valueOf(Long.MAX_VALUE)));
    assertUnreadable(new Real(0.1), Int.class, "BigDecimal holds any finite number");
    assertReads(new Real(0.1), new Decimal(new BigDecimal("0.1")));
  }

  @Test
  void textThatDoesNotParse() {
    record Link(URI value) {}
    record Tree(JsonNode value) {}
    assertUnreadable(new Text("a b"), Link.class, "Mend the value, or keep it as a String");
    assertUnreadable(new Text("a b"), Tree.class, "Mend the value, or keep it as a String");
    assertReads(new Text("a%20b"), new Link(URI.create("a%20b")));
    assertReads(new Tree(TextNode.valueOf("a")), new Text("\"a\""));
    assertKept(new Text("a b"));
  }

  @Test
  void bytesThatAreNoTextOrUuid() {
    record Id(UUID value) {}
    Bytes bytes = new Bytes(new byte[] {-1});
    assertUnreadable(bytes, Text.class, "Read the column into a byte[]");
    assertUnreadable(bytes, Id.class, "Read the column into a byte[]");
    assertKept(bytes);
  }

  @Test
  void jsonOfAnotherKind() {
    record Open(Object value) {}
    record Tree(JsonNode value) {}
    record Members(Map<String, Object> value) {}
    assertUnreadable(new Open("a"), Members.class, "Declare the field as JsonNode or Object");
    assertReads(new Open("a"), new Tree(TextNode.valueOf("a")), new Open("a"));
  }

  enum Level implements IntEnum {
    LOW;

    @Override
    public long value() {
      return 1;
    }
  }

  @Test
  void aNumberThatItsEnumDoesNotList() {
    record Rated(Level value) {}
    try (BigIntVector levels = new BigIntVector(column(Rated.class), allocator);
        VectorSchemaRoot root = VectorSchemaRoot.of(levels)) {
      levels.setSafe(0, 7);
      root.setRowCount(1);
      assertRemedy(() -> read(root, Text.class), "Read the column into a long");
      assertThat(read(root, Whole.class)).containsExactly(new Whole(7));
    }
  }

  private <T> List<T> read(VectorSchemaRoot root, Class<T> type) {
    try (var array = arrowbic.wrap(root, type)) {
      return array.toList();
    }
  }

  @Test
  void elementsThatTheContainerCannotHold() {
    record Unique(Set<String> value) {}
    record Immutable(ImmutableList<String> value) {}
    Names twice = new Names(List.of("a", "a"));
    assertUnreadable(twice, Unique.class, "Declare a List, or remove the repeat");
    assertKept(twice);
    assertReads(new Names(List.of("a")), new Unique(Set.of("a")));

    record Pairs(Map<String, String> value) {}
    record BothWays(ImmutableBiMap<String, String> value) {}
    Names withNull = new Names(items("a", null));
    Pairs alike = new Pairs(Map.of("a", "x", "b", "x"));
    assertUnreadable(withNull, Immutable.class, "Read them into a List or a Map");
    assertUnreadable(alike, BothWays.class, "Read them into a List or a Map");
    assertKept(withNull, alike);
  }

  @Test
  void keysThatAreReadAsOne() {
    record ByText(Map<String, Integer> value) {}
    record ByPeriod(Map<Period, Integer> value) {}
    ByText written = new ByText(Map.of("P7D", 1, "P1W", 2));
    assertUnreadable(written, ByPeriod.class, "such as String");
    assertKept(written);
  }

  @Test
  void membersOfOneName() {
    record Counts(Map<String, Integer> value) {}
    Field twins =
        Fields.struct("value", List.of(Fields.nullable("a", INT), Fields.nullable("a", INT)));
    Ipc ipc = Ipc.of(arrowbic);
    try (var array =
            arrowbic.array(
                Fields.struct("data", List.of(twins)), List.of(Map.of("value", Map.of("a", 1))));
        var unnamed = ipc.fromBytes(ipc.toBytes(array))) {
      assertRemedy(() -> array.as(Counts.class), "Read it with no class");
      assertThat(unnamed.get(0).toString()).contains("=1", "=null");
    }
  }

  @Test
  void valuesThatTheConstructorRefuses() {
    record Positive(int value) {
      Positive {
        if (value < 1) {
          throw new IllegalArgumentException();
        }
      }
    }
    assertUnreadable(
        new Int(0), Positive.class, "Mend the data, or read it into a class that accepts them");
    assertReads(new Int(1), new Positive(1));
    assertKept(new Int(0));
  }

  @Test
  void aValueThatLacksAPart() {
    record Zoned(ZonedDateTime value) {}
    record Parts(Instant timestamp, String zone) {}
    record Apart(Parts value) {}
    Apart half = new Apart(new Parts(Instant.EPOCH, null));
    assertUnreadable(half, Zoned.class, "Read the column into a record of its parts");
    assertKept(half);
  }

  @Test
  void aTensorWhoseShapeIsNotItsSize() {
    record Image(Tensor<Integer> value) {}
    record Storage(int[] data, @Column(shape = 1) int[] shape) {}
    record Apart(Storage value) {}
    Field plain = Fields.withoutExtension(column(Apart.class));
    Storage wrong = new Storage(new int[2], new int[] {3});
    assertRemedy(() -> readColumn(Image.class, plain, wrong), "Read the column as its storage");
    assertKeptIn(plain, wrong, new Apart(wrong));
  }

  @Test
  void itemsThatAreNoGeneratedRecords() {
    try (var array = arrowbic.array(List.of("a"));
        var typed = array.as(String.class);
        var unnamed = files().fromBytes(files().toBytes(array))) {
      assertRemedy(() -> array.as(GenericItem.class), "Read them as that class, or with no class");
      assertThat(typed).containsExactly("a");
      assertThat(unnamed).containsExactly("a");
    }
  }
}
