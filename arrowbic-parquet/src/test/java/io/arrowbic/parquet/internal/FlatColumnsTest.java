package io.arrowbic.parquet.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.io.Compression;
import io.arrowbic.io.WriteOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.parquet.format.FileMetaData;
import org.junit.jupiter.api.Test;

/** The columns that take a short way past Dataset give what Dataset gives. */
class FlatColumnsTest extends EngineFixture {
  record Flat(
      long id,
      Double price,
      int few,
      String name,
      String unique,
      boolean flag,
      Integer sparse,
      UUID key) {}

  private static List<Flat> rows(int count) {
    Random random = new Random(3);
    return IntStream.range(0, count)
        .mapToObj(
            i ->
                new Flat(
                    random.nextLong(),
                    random.nextGaussian(),
                    random.nextInt(300),
                    "x".repeat(random.nextInt(12)),
                    "row " + i,
                    random.nextBoolean(),
                    i == 35_000 ? null : i,
                    new UUID(random.nextInt(5), 1)))
        .toList();
  }

  /** Without null counts, no nullable column is taken for flat. */
  private Path withoutStatistics() throws IOException {
    return withFooter(
        file(),
        footer ->
            footer
                .getRow_groups()
                .forEach(
                    group ->
                        group
                            .getColumns()
                            .forEach(column -> column.getMeta_data().unsetStatistics())));
  }

  @Test
  void bothWaysReadTheSameRows() throws IOException {
    List<Flat> rows = rows(40_001);
    for (Compression compression : Compression.values()) {
      parquet
          .with(WriteOptions.DEFAULTS.withCompression(compression))
          .write(file(), Flat.class, rows);
      assertThat(items(file(), Flat.class)).isEqualTo(rows);
      assertThat(items(withoutStatistics(), Flat.class)).isEqualTo(rows);
    }
  }

  @Test
  void aWrongNullCountLosesNoNull() throws IOException {
    Path path = writeNumbers(Fields.nullable("n", INT64), 1L, null, 3L);
    Path lying = withFooter(path, footer -> chunk(footer, 0).getStatistics().setNull_count(0));
    assertThat(read(lying)).isEqualTo(read(path));
  }

  @Test
  void statisticsEqualDatasetsOwn() throws IOException {
    List<List<Double>> cases =
        List.of(
            List.of(-2.5, Double.NaN, 1.0, Double.NEGATIVE_INFINITY),
            List.of(0.0, 3.0),
            List.of(-0.0, -3.0, -1.0),
            List.of(Double.NaN));
    for (List<Double> values : cases) {
      assertSameStatistics(
          FloatingPointPrecision.DOUBLE, values.stream().map(Double::doubleToRawLongBits));
      assertSameStatistics(
          FloatingPointPrecision.SINGLE,
          values.stream().map(value -> (long) Float.floatToRawIntBits(value.floatValue())));
    }
    assertSameStatistics(INT32, List.of(5L, -7L, (long) Integer.MAX_VALUE));
    assertSameStatistics(INT64, List.of(0L, Long.MIN_VALUE, Long.MAX_VALUE));
  }

  private void assertSameStatistics(FloatingPointPrecision precision, Stream<Long> bits)
      throws IOException {
    assertSameStatistics(new ArrowType.FloatingPoint(precision), bits.toList());
  }

  /** One null sends the same values to Dataset. */
  private void assertSameStatistics(ArrowType type, List<Long> values) throws IOException {
    Field field = Fields.nullable("n", type);
    Long[] withNull = values.toArray(new Long[values.size() + 1]);
    FileMetaData datasets = footer(writeNumbers(field, withNull)).metadata();
    FileMetaData ours = footer(writeNumbers(field, values.toArray(Long[]::new))).metadata();
    assertThat(chunk(ours, 0).getStatistics())
        .isEqualTo(chunk(datasets, 0).getStatistics().setNull_count(0));
  }
}
