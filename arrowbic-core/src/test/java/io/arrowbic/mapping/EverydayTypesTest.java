package io.arrowbic.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.arrowbic.annotation.Column;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.value.Tensor;
import io.arrowbic.value.TypeRef;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings({"JavaUtilDate", "AddressSelection"})
class EverydayTypesTest extends RoundTripTest {
  @Test
  void theTimesOfJdbcComeBackEqual() {
    record Row(Timestamp at, Date day, Time time, List<Timestamp> all) {}
    Timestamp at = Timestamp.valueOf("1969-12-31 23:59:59.123456789");
    assertRoundTrips(
        Row.class,
        List.of(
            new Row(
                at,
                Date.valueOf("1500-02-28"),
                new Time(Time.valueOf("07:08:09").getTime() + 5),
                List.of(at)),
            new Row(null, null, null, null)));
    assertThatThrownBy(
            () -> arrowbic.array(List.of(new Date(Date.valueOf("2024-01-01").getTime() + 1))))
        .hasMessageContaining("not a midnight");
    assertThatThrownBy(() -> arrowbic.array(List.of(new Time(1_700_000_000_000L))))
        .hasMessageContaining("lose its day");
  }

  @Test
  void bytesBitsAndAddressesComeBackEqual() throws UnknownHostException {
    record Row(ByteBuffer bytes, BitSet bits, Set<InetAddress> addresses) {}
    ByteBuffer part =
        ByteBuffer.allocateDirect(8).putLong(0, 0x0102030405060708L).position(2).limit(6);
    byte[] mapped = ByteBuffer.allocate(16).putInt(8, 0xffff).putInt(12, 0x01020304).array();
    Set<InetAddress> addresses =
        new LinkedHashSet<>(
            List.of(
                InetAddress.getByAddress("named", new byte[] {10, 0, 0, -1}),
                InetAddress.getByAddress(new byte[16]),
                Inet6Address.getByAddress(null, mapped, -1),
                InetAddress.getByName("[fe80::1%3]")));
    assertRoundTrips(
        Row.class,
        List.of(
            new Row(part, BitSet.valueOf(new long[] {5, 1}), addresses),
            new Row(null, new BitSet(), null)));
    assertThat(part.position()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "localhost",
        "",
        "1",
        "1.2.3",
        "1.2.3.256",
        "01.2.3.4",
        "1.2.3.4.",
        "cafe",
        "::x",
        "fe80::1%lo"
      })
  void aNameIsNeverLookedUp(String text) {
    assertThatThrownBy(() -> readAs(InetAddress.class, text))
        .hasMessageContaining("is not a valid InetAddress");
  }

  static final class Range<T> {
    final List<T> ends;

    Range(List<T> ends) {
      this.ends = ends;
    }
  }

  @Test
  void aGenericClassIsMappedByItsArguments() {
    record Row(Range<Integer> sizes, Range<String> names) {}
    arrowbic =
        builder()
            .map(
                "test.sizes",
                new TypeRef<Range<Integer>>() {},
                new TypeRef<List<Integer>>() {},
                range -> range.ends,
                Range::new)
            .map(
                "test.names",
                new TypeRef<Range<String>>() {},
                String.class,
                range -> String.join("-", range.ends),
                text -> new Range<>(List.of(text.split("-", -1))))
            .build();
    assertThat(arrowbic.schema(Row.class).getFields())
        .extracting(Fields::extensionName)
        .containsExactly("test.sizes", "test.names");
    assertRoundTrips(
        Row.class, List.of(new Row(new Range<>(List.of(1, 2)), new Range<>(List.of("a", "b")))));
  }

  @Test
  void theBuilderDeclaresDecimals() {
    record Price(
        BigDecimal amount,
        List<BigDecimal> parts,
        @Column(precision = 5, scale = 4) BigDecimal rate) {}
    Price fine = new Price(new BigDecimal("1.005"), List.of(), null);
    arrowbic = builder().decimal(18, 2).build();
    assertThat(arrowbic.schema(Price.class).getFields().get(0).getType())
        .isEqualTo(new ArrowType.Decimal(18, 2, 128));
    assertRoundTrips(
        Price.class,
        List.of(
            new Price(
                new BigDecimal("-9999999999999999.99"),
                List.of(new BigDecimal("0.00")),
                new BigDecimal("0.1234"))));
    assertThatThrownBy(() -> arrowbic.array(List.of(fine)))
        .hasMessageContaining("more decimal places");
    arrowbic = builder().decimal(18, 2, RoundingMode.HALF_UP).build();
    assertThat(readAs(Price.class, fine).get(0).amount()).isEqualTo(new BigDecimal("1.01"));
    assertThatThrownBy(() -> builder().decimal(2, 3))
        .hasMessageContaining("no decimal of precision 2");
  }

  record Embedded(
      @Column(shape = 4) float[] vector,
      @Column(shape = {2, 1}) int[][] grid,
      @Column(shape = 2) List<byte[]> codes) {}

  @Test
  void anArrayWithAShapeIsAPlainFixedSizeList() {
    record Tensors(Tensor<Float> vector, @Column(shape = {2, 1}) Tensor<Integer> grid) {}
    Embedded item =
        new Embedded(new float[] {1, 2, 3, 4}, new int[][] {{5}, {6}}, List.of(new byte[] {7, 8}));
    Field vector = arrowbic.schema(Embedded.class).getFields().get(0);
    assertThat(vector.getType()).isEqualTo(new ArrowType.FixedSizeList(4));
    assertThat(vector.getMetadata()).isEmpty();
    assertRoundTrips(Embedded.class, List.of(item, new Embedded(null, null, null)));
    assertThat(readAs(Tensors.class, item))
        .containsExactly(
            new Tensors(
                Tensor.from(Float.class, item.vector()), Tensor.from(Integer.class, item.grid())));
    assertThatThrownBy(() -> arrowbic.array(List.of(new Embedded(new float[3], null, null))))
        .hasMessageContainingAll("Embedded.vector at row 0", "3 elements");
  }

  @Test
  void theRemedyForAFarTimeIsEnough() {
    record Term(Instant until) {}
    List<Term> far =
        List.of(
            new Term(Instant.parse("2024-01-01T00:00:00.123456789Z")),
            new Term(Instant.parse("9999-12-31T23:59:59.999999999Z")));
    List<Term> last = List.of(far.get(0), new Term(Instant.MAX), new Term(Instant.MIN));
    String asText =
        "map(\"text.instant\", Instant.class, String.class, Instant::toString, Instant::parse)";
    assertThatThrownBy(() -> arrowbic.array(far))
        .hasMessageContainingAll("@Column(unit = MICROS, rounding = FLOOR)", asText);
    assertThatThrownBy(() -> arrowbic.array(last))
        .hasMessageContaining(asText)
        .hasMessageNotContaining("MICROS");

    arrowbic =
        builder()
            .column(
                Term.class,
                "until",
                c -> c.withUnit(ChronoUnit.MICROS).withRounding(RoundingMode.FLOOR))
            .build();
    assertThat(readAs(Term.class, far.toArray()).get(1).until())
        .isEqualTo("9999-12-31T23:59:59.999999Z");
    arrowbic =
        builder()
            .map("text.instant", Instant.class, String.class, Instant::toString, Instant::parse)
            .build();
    assertRoundTrips(Term.class, last);
  }
}
