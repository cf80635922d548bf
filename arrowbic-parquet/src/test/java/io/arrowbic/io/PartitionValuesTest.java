package io.arrowbic.io;

import static io.arrowbic.series.Series.col;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.arrowbic.Arrowbic;
import io.arrowbic.annotation.Column;
import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.column.field.Layouts;
import io.arrowbic.value.TypeRef;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;

/** Whatever value a partitioned write commits comes back. */
@SuppressWarnings("FloatingPointLiteralPrecision") // It goes by what Java 17 prints.
class PartitionValuesTest extends FilesFixture {
  enum Level {
    LOW,
    NULL
  }

  record Keyed<V>(int id, V key) {}

  record Leveled(DayOfWeek level) {}

  record Priced(int id, @Column(precision = 38, scale = 9) BigDecimal key) {}

  record Measure(int id, float f, double d) {}

  private final Random random = new Random(22);
  private int tables;

  @SafeVarargs
  @SuppressWarnings("varargs")
  private static <V> List<V> values(Supplier<V> any, V... extremes) {
    return Stream.of(Stream.of(extremes), Stream.generate(any).limit(12), Stream.of((V) null))
        .flatMap(some -> some)
        .toList();
  }

  private <V> void assertKeys(Arrowbic with, Format format, TypeRef<Keyed<V>> type, List<V> keys) {
    assertBack(
        with,
        format,
        type,
        IntStream.range(0, keys.size()).mapToObj(i -> new Keyed<>(i, keys.get(i))).toList());
  }

  private <V> void assertKeys(Format format, TypeRef<Keyed<V>> type, List<V> keys) {
    assertKeys(arrowbic, format, type, keys);
  }

  private <T> void assertBack(Arrowbic with, Format format, TypeRef<T> type, List<T> items) {
    Path table = assertBack(with, format, with.array(type, items));
    assertThat(items(format.of(with).read(table, type))).containsExactlyInAnyOrderElementsOf(items);
  }

  /** A second write replaces each partition, so it has to know each name for its own. */
  private Path assertBack(Arrowbic with, Format format, ArrowbicArray<?> array) {
    Path table = directory.resolve("table" + tables++);
    ItemFiles files =
        format
            .of(with)
            .with(
                WriteOptions.DEFAULTS.withPartitions("key").withMode(WriteMode.REPLACE_PARTITIONS));
    try (array) {
      files.write(table, array);
      files.write(table, array);
      assertThat(json(files.read(table)))
          .containsExactlyInAnyOrderElementsOf(json(array.slice(0, array.size())));
    }
    return table;
  }

  private void assertStored(Format format, ArrowType type, List<?> keys) {
    Field row =
        Fields.struct("", List.of(Fields.nullable("id", INT32), Fields.nullable("key", type)));
    assertBack(
        arrowbic,
        format,
        arrowbic.array(
            row, keys.stream().map(key -> Collections.singletonMap("key", key)).toList()));
  }

  private String text() {
    int[] letters = "aZ09 ./\\%=:+*?\"'<>|#~_-\0\n\té字😀\ufffd".codePoints().toArray();
    return new String(random.ints(8, 0, letters.length).map(i -> letters[i]).toArray(), 0, 8);
  }

  @EachFormat
  void numbers(Format format) {
    assertKeys(
        format,
        new TypeRef<Keyed<Byte>>() {},
        values(() -> (byte) random.nextInt(), Byte.MIN_VALUE, Byte.MAX_VALUE));
    assertKeys(
        format,
        new TypeRef<Keyed<Short>>() {},
        values(() -> (short) random.nextInt(), Short.MIN_VALUE, Short.MAX_VALUE));
    assertKeys(
        format,
        new TypeRef<Keyed<Integer>>() {},
        values(random::nextInt, Integer.MIN_VALUE, Integer.MAX_VALUE));
    assertKeys(
        format,
        new TypeRef<Keyed<Long>>() {},
        values(random::nextLong, Long.MIN_VALUE, Long.MAX_VALUE));
    assertKeys(
        format,
        new TypeRef<Keyed<Float>>() {},
        values(
            () -> Float.intBitsToFloat(random.nextInt()),
            1.0e11f,
            0x1p-96f,
            0x1p87f,
            0f,
            -0f,
            Float.NaN,
            Float.MIN_VALUE,
            Float.MAX_VALUE,
            Float.NEGATIVE_INFINITY));
    assertKeys(
        format,
        new TypeRef<Keyed<Double>>() {},
        values(
            () -> Double.longBitsToDouble(random.nextLong()),
            1e23,
            0x1p-1017,
            0x1p89,
            0d,
            -0d,
            Double.NaN,
            Double.MIN_VALUE,
            Double.MAX_VALUE,
            Double.POSITIVE_INFINITY));
    assertKeys(
        format,
        new TypeRef<Keyed<BigInteger>>() {},
        values(
            () -> new BigInteger(120, random), BigInteger.ZERO, BigInteger.TEN.pow(37).negate()));
    assertKeys(
        format,
        new TypeRef<Keyed<BigDecimal>>() {},
        values(
            () -> BigDecimal.valueOf(random.nextLong(), random.nextInt(20)),
            new BigDecimal("1E+3"),
            new BigDecimal("0.000"),
            BigDecimal.ZERO));
    assertBack(
        arrowbic,
        format,
        new TypeRef<Priced>() {},
        values(
                () -> BigDecimal.valueOf(random.nextLong(), 9),
                BigDecimal.valueOf(0, 9),
                new BigDecimal("-" + "9".repeat(38) + "E-9"))
            .stream()
            .map(key -> new Priced(0, key))
            .toList());
    assertStored(format, new ArrowType.Int(8, false), List.of(0, 255));
    assertStored(
        format,
        new ArrowType.Int(64, false),
        values(() -> new BigInteger(64, random), BigInteger.TWO.pow(64).subtract(BigInteger.ONE)));
    assertStored(
        format,
        new ArrowType.FloatingPoint(FloatingPointPrecision.HALF),
        List.of(65504f, 0x1p-24f, -0f, Float.NaN));
    assertStored(format, new ArrowType.Decimal(76, 76, 256), List.of(new BigDecimal("1E-76")));
    assertStored(
        format,
        new ArrowType.Decimal(5, -3, 128),
        List.of(new BigDecimal("12E+3"), BigDecimal.ZERO));
  }

  @EachFormat
  void textAndWhatIsStoredAsText(Format format) {
    assertKeys(
        format,
        new TypeRef<Keyed<String>>() {},
        values(
            this::text,
            "",
            " ",
            ".",
            "..",
            "NULL",
            "null",
            "__HIVE_DEFAULT_PARTITION__",
            "%41",
            "01",
            "a.tmp",
            "a.crc",
            "a~",
            "a.parquet",
            "2024-03-05 07:08:09",
            "x".repeat(251)));
    assertKeys(
        format,
        new TypeRef<Keyed<Character>>() {},
        values(() -> (char) random.nextInt(0xd800), '\0', '/', '\uffff'));
    assertKeys(format, new TypeRef<Keyed<Boolean>>() {}, values(random::nextBoolean, true, false));
    assertKeys(format, new TypeRef<Keyed<Level>>() {}, values(() -> Level.LOW, Level.NULL));
    assertKeys(
        format,
        new TypeRef<Keyed<UUID>>() {},
        values(
            () -> new UUID(random.nextLong(), random.nextLong()),
            new UUID(0, 0),
            new UUID(-1, -1)));
    assertKeys(
        format,
        new TypeRef<Keyed<URI>>() {},
        List.of(URI.create("urn:a/b?c=%20#d"), URI.create("NULL")));
    assertKeys(
        format,
        new TypeRef<Keyed<YearMonth>>() {},
        List.of(YearMonth.of(2024, 3), YearMonth.of(-5, 12)));
  }

  @EachFormat
  void timesInEveryUnit(Format format) {
    assertKeys(
        format,
        new TypeRef<Keyed<LocalDate>>() {},
        values(
            () -> LocalDate.ofEpochDay(random.nextInt()),
            LocalDate.ofEpochDay(Integer.MIN_VALUE),
            LocalDate.ofEpochDay(Integer.MAX_VALUE),
            LocalDate.of(0, 1, 1)));
    assertStored(
        format,
        new ArrowType.Date(DateUnit.MILLISECOND),
        List.of(LocalDate.of(-9999, 1, 1), LocalDate.of(99999, 1, 1)));
    for (ChronoUnit unit :
        List.of(ChronoUnit.NANOS, ChronoUnit.MICROS, ChronoUnit.MILLIS, ChronoUnit.SECONDS)) {
      Arrowbic with = arrowbic.newBuilder().timeUnit(unit).build();
      boolean seconds = unit == ChronoUnit.SECONDS;
      long most = seconds ? LocalDateTime.MAX.toEpochSecond(ZoneOffset.UTC) : Long.MAX_VALUE;
      List<Duration> spans =
          LongStream.concat(
                  LongStream.of(
                      0, 1, -1, most, seconds ? Instant.MIN.getEpochSecond() / 2 : Long.MIN_VALUE),
                  random.longs(6, -most / 2, most))
              .mapToObj(count -> Duration.of(count, unit))
              .toList();
      List<Instant> instants = spans.stream().map(Instant.EPOCH::plus).toList();
      List<LocalDateTime> locals =
          instants.stream().map(at -> LocalDateTime.ofInstant(at, ZoneOffset.UTC)).toList();
      assertKeys(with, format, new TypeRef<Keyed<Duration>>() {}, spans);
      assertKeys(with, format, new TypeRef<Keyed<Instant>>() {}, instants);
      assertKeys(with, format, new TypeRef<Keyed<LocalDateTime>>() {}, locals);
      assertKeys(
          with,
          format,
          new TypeRef<Keyed<LocalTime>>() {},
          locals.stream().map(LocalDateTime::toLocalTime).toList());
      if (seconds) {
        assertKeys(
            with,
            format,
            new TypeRef<Keyed<Instant>>() {},
            List.of(Instant.MIN, Instant.MAX.truncatedTo(unit)));
      }
    }
  }

  @EachFormat
  void aValueThatWouldNotComeBackIsRefused(Format format) throws IOException {
    ItemFiles files = format.of(arrowbic).with(WriteOptions.DEFAULTS.withPartitions("key"));
    // Where the type has no such value, NULL in a name is how some tools spell a null.
    Field key = Fields.withName(arrowbic.schema(Leveled.class).findField("level"), "key");
    try (VectorSchemaRoot root =
        VectorSchemaRoot.create(
            new Schema(List.of(Fields.nullable("id", INT32), Layouts.plain(key))), allocator)) {
      ((VarCharVector) root.getVector(1)).setSafe(1, "NULL".getBytes(UTF_8));
      root.setRowCount(2);
      try (ArrowbicArray<Object> array = arrowbic.wrap(root)) {
        assertThatThrownBy(() -> files.write(directory, array))
            .hasMessageContainingAll("key at row 1", "would not give the value back", "String");
      }
    }
    assertThat(tree(directory)).isEmpty();
  }

  /** An earlier version wrote these, and could not read the last. */
  @Test
  void floatsThatWereCommittedEarlierRead() {
    Path table = sample("").resolveSibling("directories/floats");
    ItemFiles files = Format.PARQUET.of(arrowbic);

    assertThat(items(files.read(table, Measure.class)))
        .containsExactlyInAnyOrder(
            new Measure(0, 1.0e11f, 1e23),
            new Measure(1, 7.3245546E25f, 2.9034268389895894E25),
            new Measure(2, 0x1p-96f, 0x1p-1017));
    assertThat(json(files.with(ReadOptions.DEFAULTS.withFilter(col("d").lt(1))).read(table)))
        .containsExactly("{'id':2,'f':1.2621775E-29,'d':7.120236347223045E-307}");
  }

  /** Spark names directories by the toString of its JDK, whose last digit Java 17 may get wrong. */
  @Test
  void floatsReadAsAnyJdkPrintsThem() throws IOException {
    List<Field> id = List.of(Fields.nullable("id", INT32));
    foreign(Format.IPC, "a/f=9.9999998E10/d=9.999999999999999E22/0", id, Map.of("id", 0));
    foreign(Format.IPC, "a/f=7.3245545E25/d=2.9034268389895893E25/0", id, Map.of("id", 1));
    ItemFiles files = Format.IPC.of(arrowbic);

    assertThat(items(files.read(directory.resolve("a"), Measure.class)))
        .containsExactlyInAnyOrder(
            new Measure(0, 1.0e11f, 1e23), new Measure(1, 7.3245546E25f, 2.9034268389895894E25));
    for (String text :
        List.of(
            "16777217", "16777217.0", "0.123456789012", "1e39", "1e-50", "1e-999999999", "1f")) {
      Path file = foreign(Format.IPC, text + "/f=" + text + "/d=0/0", id, Map.of("id", 0));
      assertThatThrownBy(() -> files.read(directory.resolve(text), Measure.class))
          .hasMessageContainingAll(file.toString(), "does not suit the type float32");
    }
  }

  @Test
  void everyPowerOfTwoComesBack() {
    assertKeys(
        Format.IPC,
        new TypeRef<Keyed<Float>>() {},
        IntStream.range(-149, 128).mapToObj(power -> Math.scalb(1f, power)).toList());
  }
}
