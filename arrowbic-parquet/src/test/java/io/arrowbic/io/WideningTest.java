package io.arrowbic.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.arrowbic.Arrowbic;
import io.arrowbic.internal.column.field.Fields;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.ArrowType;

/** Numbers are read into a class that has since made them wider, a column at a time. */
class WideningTest extends FilesFixture {
  private static final float[] FLOATS = {
    Float.NaN, -0f, 0.1f, Float.MIN_VALUE, Float.MAX_VALUE, Float.NEGATIVE_INFINITY
  };

  record Before(byte tiny, short small, Integer count, float ratio, List<Integer> list) {}

  record After(short tiny, int small, Long count, double ratio, List<Long> list) {}

  record Strict(long count) {}

  record Unsigned(short tiny, int small, long count) {}

  private static Before before(int i) {
    return new Before(
        (byte) i,
        (short) (i * 37),
        i % 700 == 699 ? null : i * 1_234_567,
        FLOATS[i % FLOATS.length],
        Arrays.asList(-i, null));
  }

  private static After after(int i) {
    Before old = before(i);
    return new After(
        old.tiny,
        old.small,
        old.count == null ? null : (Long) old.count.longValue(),
        old.ratio,
        Arrays.asList((long) -i, null));
  }

  @EachFormat
  void valuesAndNullsStay(Format format) throws IOException {
    ItemFiles files = format.of(arrowbic);
    Path old = file(format, "a");
    files.write(
        old, Before.class, IntStream.range(0, 2500).mapToObj(WideningTest::before).toList());
    List<After> all = IntStream.range(0, 2600).mapToObj(WideningTest::after).toList();
    files.write(file(format, "b"), After.class, all.subList(2500, 2600));

    assertThat(items(files.read(directory, After.class))).isEqualTo(all);
    assertThat(json(files.read(directory))).isEqualTo(json(arrowbic.array(After.class, all)));
    assertThatThrownBy(() -> items(files.read(old, Strict.class)))
        .hasMessageContainingAll("count at row 699", "null");
  }

  @EachFormat
  void aMapperThatFailsOnTheWayIsNamedByItsRow(Format format) throws IOException {
    record Code(long value) {}
    record Coded(Code id) {}
    Path path = file(format, "rows");
    format.of(arrowbic).write(path, Row.class, rows(0, 5));
    Arrowbic strict =
        arrowbic
            .newBuilder()
            .map(
                "test.code",
                Code.class,
                Long.class,
                Code::value,
                value -> new Code(Objects.checkIndex(value, 3)))
            .build();

    assertThatThrownBy(() -> format.of(strict).read(path, Coded.class))
        .hasMessageContainingAll("Coded.id at row 3", "out of bounds");
  }

  @EachFormat
  void anUnsignedNumberDoesNotBecomeNegative(Format format) throws IOException {
    Path path =
        foreign(
            format,
            "unsigned",
            List.of(
                Fields.required("tiny", new ArrowType.Int(8, false)),
                Fields.required("small", new ArrowType.Int(16, false)),
                Fields.required("count", new ArrowType.Int(32, false))),
            Map.of("tiny", 255, "small", 65_535, "count", 4_294_967_295L));

    assertThat(items(format.of(arrowbic).read(path, Unsigned.class)))
        .containsExactly(new Unsigned((short) 255, 65_535, 4_294_967_295L));
  }
}
