package io.arrowbic.array;

import static io.arrowbic.series.Series.col;
import static org.assertj.core.api.Assertions.assertThat;

import io.arrowbic.Arrowbic;
import io.arrowbic.annotation.Column;
import io.arrowbic.series.Series;
import io.arrowbic.value.IntEnum;
import io.arrowbic.value.Tensor;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.Test;

/** Values that meet a column whose type or declarations say how they are stored. */
class CustomColumnsTest extends OperationTest {
  record UserId(UUID value) {}

  record OrderId(UUID value) {}

  record Euros(long amount) {}

  record Cents(long amount) {}

  record Order(UserId buyer, List<Euros> prices) {}

  record PlainOrder(UUID buyer, List<Cents> prices) {}

  private static final UUID ID = new UUID(1, 2);
  private static final Order ORDER = new Order(new UserId(ID), List.of(new Euros(2)));
  private static final PlainOrder PLAIN = new PlainOrder(ID, List.of(new Cents(200)));

  private final Arrowbic custom =
      arrowbic
          .newBuilder()
          .map("acme.user_id", UserId.class, UUID.class, UserId::value, UserId::new)
          .map("acme.order_id", OrderId.class, UUID.class, OrderId::value, OrderId::new)
          .map("acme.path", Path.class, String.class, Path::toString, Path::of)
          .map(
              "acme.euros",
              Euros.class,
              Cents.class,
              euros -> new Cents(100 * euros.amount()),
              cents -> new Euros(cents.amount() / 100))
          .build();

  @Test
  void aMappedColumnTakesValuesOfItsStorage() {
    ArrowbicArray<Order> orders = keep(custom.array(List.of(ORDER)));
    assertThat(items(keep(custom.array(orders.field(), List.of(PLAIN))).as(Order.class)))
        .containsExactly(ORDER);
    assertThat(items(orders.replace("buyer", List.of(ID.toString())))).containsExactly(ORDER);
  }

  @Test
  void aPlainColumnTakesWhatAMappedValueIsStoredAs() {
    Field plain = array(PlainOrder.class).field();
    assertThat(items(keep(custom.array(plain, List.of(ORDER))).as(PlainOrder.class)))
        .containsExactly(PLAIN);
  }

  @Test
  void oneCustomTypeIsNeverWrittenAsAnother() {
    ArrowbicArray<Order> orders = keep(custom.array(List.of(ORDER)));
    assertRefused(
        () -> orders.replace("buyer", List.of(new OrderId(ID))), "buyer at row 0", "OrderId");
  }

  enum Level implements IntEnum {
    LOW,
    HIGH;

    @Override
    public long value() {
      return this == LOW ? 10 : 20;
    }
  }

  @Test
  void anIntEnumColumnTakesItsNumbers() {
    record Alarm(Level level) {}
    ArrowbicArray<Alarm> alarms = array(Alarm.class, new Alarm(Level.LOW));
    assertThat(items(alarms.replace("level", List.of(20)))).containsExactly(new Alarm(Level.HIGH));
    assertRefused(() -> alarms.replace("level", List.of(30)), "level at row 0", "30");
  }

  @Test
  void aSeriesTakesValuesWhoseOwnClassIsNotTheDeclaredOne() {
    record Upload(Path path) {}
    Upload upload = new Upload(Path.of("a"));
    ArrowbicArray<Upload> uploads = keep(custom.array(List.of(upload, new Upload(Path.of("b")))));
    assertThat(items(uploads.filter(col("path").eq(Path.of("a"))))).containsExactly(upload);
    for (Object value :
        List.of(
            Path.of("c"), ZoneId.of("Europe/Paris"), Tensor.from(Float.class, new float[] {1}))) {
      assertThat(values(uploads, Series.of(Map.of(1, value)))).containsExactly(value);
    }
  }

  @Test
  void aComputedColumnIsRoundedAsItsFieldDeclares() {
    record Invoice(
        @Column(precision = 4, scale = 2, rounding = RoundingMode.HALF_UP) BigDecimal total,
        @Column(precision = 4, scale = 2) BigDecimal exact) {}
    BigDecimal amount = new BigDecimal("1.25");
    ArrowbicArray<Invoice> invoices = array(Invoice.class, new Invoice(amount, amount));
    assertThat(items(invoices.<Invoice>with("total", col("total").times(1.1))))
        .containsExactly(new Invoice(new BigDecimal("1.38"), amount));
    assertRefused(() -> invoices.with("exact", col("exact").times(1.1)), "exact at row 0");
  }

  @Test
  void mapsWithNoKeysComeBackFromAStruct() {
    record Item(Map<String, Cents> prices) {}
    ArrowbicArray<Item> items = array(Item.class, new Item(Map.of()), new Item(null));
    assertThat(items(keep(items.mapToStruct("prices")).as(Item.class))).isEqualTo(items.toList());
  }
}
