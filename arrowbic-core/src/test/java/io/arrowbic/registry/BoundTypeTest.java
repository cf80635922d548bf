package io.arrowbic.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.arrowbic.Arrowbic;
import io.arrowbic.codec.Codec;
import io.arrowbic.codec.ValueOrder;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.util.Unchecked;
import io.arrowbic.interop.Interop;
import io.arrowbic.ipc.Ipc;
import io.arrowbic.testing.AllocatorTest;
import io.arrowbic.value.ItemType;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.junit.jupiter.api.Test;

class BoundTypeTest extends AllocatorTest {
  enum Side {
    BUY,
    SELL
  }

  record Leg(long id, Side side) {}

  record Span(LocalDate start, List<byte[]> marks) {}

  /** It picks every Field itself. */
  static final class SpanType extends ArrowbicType {
    SpanType() {
      super("test.span");
    }

    @Override
    public boolean supports(ItemType type) {
      return type.raw() == Span.class;
    }

    @Override
    public Codec<Span> bind(ItemType type, BindContext context) {
      Field mark = Field.nullable("item", ArrowType.Binary.INSTANCE);
      Field marks = new Field("marks", FieldType.nullable(ArrowType.List.INSTANCE), List.of(mark));
      Field start = Field.nullable("start", new ArrowType.Date(DateUnit.DAY));
      Field field = context.field(ArrowType.Struct.INSTANCE, List.of(start, marks));
      Field list = field.getChildren().get(1);
      return Codecs.struct(
              field,
              List.of(
                  Codecs.counts(
                      field.getChildren().get(0), LocalDate::toEpochDay, LocalDate::ofEpochDay),
                  Codecs.list(list, Codecs.bytes(list.getChildren().get(0)))))
          .map(
              span -> new Object[] {span.start, span.marks},
              parts -> new Span((LocalDate) parts[0], Unchecked.cast(parts[1])));
    }

    @Override
    public ValueOrder order(Field field, JsonNode metadata) {
      return new ValueOrder.ByChild(0);
    }
  }

  private final Arrowbic arrowbic =
      Arrowbic.builder().allocator(allocator).register(new SpanType()).build();

  @Test
  void anArraysTypeIsBoundAndCached() {
    try (var legs = arrowbic.array(List.of(new Leg(1, Side.BUY)));
        var more = arrowbic.array(List.of(new Leg(2, Side.SELL)))) {
      ArrowbicType type = legs.type();
      ArrowbicType side = legs.column("side").type();

      assertThat(type).isSameAs(more.type()).isNotEqualTo(side);
      assertThat(type.itemClass()).isEqualTo(Leg.class);
      assertThat(type.storageType()).isEqualTo(ArrowType.Struct.INSTANCE);
      assertThat(type.serialize()).isEqualTo(Fields.extensionMetadata(legs.field()));
      assertThat(type.deserialize(type.storageType(), type.serialize()))
          .isEqualTo(type)
          .hasSameHashCodeAs(type);
      assertThat(side.extensionName()).isEqualTo("arrowbic.core.enum");
      assertThat(side.deserialize(side.storageType(), side.serialize().replace("BUY", "HOLD")))
          .isNotEqualTo(side);
      assertThat(legs.column("id").type().storageType()).isEqualTo(new ArrowType.Int(64, true));
    }
  }

  @Test
  void aBoundTypeMakesVectorsOfItsItems() {
    Leg leg = new Leg(1, Side.BUY);
    try (var legs = arrowbic.array(List.of(leg));
        FieldVector plain = Interop.of(arrowbic).toVector(legs, allocator);
        FieldVector direct =
            legs.type().getNewVector("legs", FieldType.nullable(legs.type()), allocator);
        FieldVector byField =
            new Field("legs", FieldType.nullable(legs.type()), legs.field().getChildren())
                .createVector(allocator)) {
      for (FieldVector vector : List.of(direct, byField)) {
        vector.allocateNew();
        vector.copyFromSafe(0, 0, plain);
        vector.setValueCount(1);
        assertThat(vector.getObject(0)).isEqualTo(leg);
      }
    }
  }

  @Test
  void aCustomTypeStaysOfItsClassWhenBound() {
    try (var spans = arrowbic.array(Span.class, List.of())) {
      assertThat(spans.type()).isInstanceOf(SpanType.class).isNotEqualTo(new SpanType());
      assertThat(new SpanType().deserialize(ArrowType.Struct.INSTANCE, spans.type().serialize()))
          .isEqualTo(spans.type());
    }
  }

  @Test
  void aTypeMadeFromTheFactoriesRoundTripsAndSortsByAChild() {
    Span late = new Span(LocalDate.of(2030, 1, 1), Arrays.asList(new byte[] {7}, null));
    Span early = new Span(LocalDate.of(1930, 1, 1), List.of());
    Ipc ipc = Ipc.of(arrowbic);
    try (var spans = arrowbic.array(Span.class, Arrays.asList(late, null, early));
        var back = ipc.fromBytes(ipc.toBytes(spans), Span.class);
        var sorted = back.sort()) {
      assertThat(sorted.toList())
          .usingRecursiveComparison()
          .isEqualTo(Arrays.asList(early, late, null));
    }
    assertThatThrownBy(() -> arrowbic.array(List.of(new Span(LocalDate.MAX, null))))
        .hasMessageContainingAll("Span.start at row 0", "does not fit in date32");
  }
}
