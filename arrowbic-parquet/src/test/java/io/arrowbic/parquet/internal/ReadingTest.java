package io.arrowbic.parquet.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.arrowbic.Arrowbic;
import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.io.ItemReader;
import io.arrowbic.io.ReadOptions;
import io.arrowbic.parquet.Parquet;
import io.arrowbic.parquet.internal.read.ParquetFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReadingTest extends EngineFixture {
  record Address(String street, String city) {}

  record Person(long id, Address address) {}

  record City(String city) {}

  record PersonCity(City address) {}

  record Item(long n, String text) {}

  record Large(int id, List<Item> items) {}

  record Times(List<Instant> times) {}

  record Stamps(Instant near, Times far) {}

  record A(long a) {}

  @Test
  void onlyTheProjectedLeavesAreReadAndChecked() throws IOException {
    parquet.write(
        file(),
        Person.class,
        List.of(new Person(1, new Address("s", "Oslo")), new Person(2, null)));
    corrupt(file(), 0, 1);
    assertThat(items(file(), PersonCity.class))
        .containsExactly(new PersonCity(new City("Oslo")), new PersonCity(null));
    assertThatThrownBy(() -> read(file()))
        .isInstanceOf(ArrowbicException.class)
        .hasMessageContainingAll("\"address.street\"", "checksum");
  }

  @Test
  void aProjectionWithNoLeavesKeepsTheRowsAndTheirNulls() {
    parquet.write(
        file(), Person.class, List.of(new Person(1, new Address(null, null)), new Person(2, null)));
    try (ParquetFile file = open(file())) {
      assertThat(Table.of(file.scan(part(file, new Schema(List.of())), group -> true)).rows())
          .hasSize(2);
      Schema emptied = new Schema(List.of(Fields.struct("address", List.of())));
      assertThat(Table.of(file.scan(part(file, emptied), group -> true)).rows())
          .containsExactly("{{", "{n");
    }
  }

  @Test
  void closingEarlyManyTimesFreesEverything() {
    List<A> rows = LongStream.range(0, 2_000_000).mapToObj(A::new).toList();
    parquet.write(file(), A.class, rows);
    for (int i = 0; i < 20; i++) {
      try (ItemReader<A> reader = parquet.reader(file(), A.class)) {
        assertThat(reader.iterator().next()).isEqualTo(new A(0));
      }
      assertThat(allocator.getAllocatedMemory()).isZero();
    }
  }

  @Test
  void aLargeRowGroupIsReadInPartsWhereverItsPagesEnd() {
    int row = 0;
    try (ItemReader<Large> reader = parquet.reader(resource("large-group.parquet"), Large.class)) {
      for (Large large : reader) {
        Item item = new Item(row % 5, String.valueOf(row % 3).repeat(300));
        assertThat(large)
            .isEqualTo(
                new Large(row / 100, row % 11 == 0 ? null : Collections.nCopies(row % 7, item)));
        row++;
      }
    }
    assertThat(row).isEqualTo(90_000);
    long whole = 73_000_000;
    assertThat(allocator.getPeakMemoryAllocation()).isLessThan(whole);
  }

  @Test
  void leavesOfALargeRowGroupThatAreDecodedTogetherKeepTheirPlaces() {
    record Inner(Integer low, Integer high) {}
    record Wide(int first, List<Integer> list, Inner inner, String text, int last) {}
    int row = 0;
    try (ItemReader<Wide> reader = parquet.reader(resource("in-step.parquet"), Wide.class)) {
      for (Wide wide : reader) {
        int n = row++ / 1000;
        Inner inner = n % 3 == 0 ? null : new Inner(n, 2 * n);
        assertThat(wide).isEqualTo(new Wide(n, List.of(n), inner, "x".repeat(2000), -n));
      }
    }
    assertThat(row).isEqualTo(40_000);
  }

  @Test
  void aFullAllocatorIsNotTakenForDamage() {
    List<Person> people =
        LongStream.range(0, 20_000)
            .mapToObj(i -> new Person(i, new Address("s" + i, "c")))
            .toList();
    parquet.write(file(), Person.class, people);
    for (long limit = 1000; limit < 500_000; limit += limit / 4) {
      try (BufferAllocator small = allocator.newChildAllocator("small", 0, limit)) {
        Parquet limited = Parquet.of(Arrowbic.builder().allocator(small).build());
        assertThatThrownBy(() -> limited.read(file())).hasMessageContaining("out of memory");
      }
    }
  }

  @Test
  void int96GetsTheFinestUnitThatHoldsItsColumn() {
    assertThat(items(resource("int96.parquet"), Stamps.class))
        .containsExactly(
            new Stamps(
                Instant.ofEpochSecond(0, -1),
                new Times(Arrays.asList(Instant.parse("0001-12-31T00:00:00.000001Z"), null))),
            new Stamps(
                Instant.ofEpochSecond(0, Long.MAX_VALUE),
                new Times(List.of(Instant.parse("9999-12-31T00:00:00.000001Z")))));
  }

  @Test
  void int96FromSparkIsInMicrosecondsAndWrapsAsSparkDoes() throws IOException {
    long micros = 9_089_380_393_200_000_000L;
    long julian = micros + 2_440_588 * 86_400_000_000L;
    Path path = int96(julian % 86_400_000_000L * 1000, (int) (julian / 86_400_000_000L));
    Path spark =
        withFooter(
            path,
            footer ->
                footer
                    .setCreated_by("parquet-mr version 1.13.1")
                    .addToKey_value_metadata(new KeyValue("org.apache.spark.version")));
    assertThat(items(spark, Stamp.class))
        .containsExactly(new Stamp(Instant.ofEpochSecond(micros / 1_000_000)));
  }

  @Test
  void int96ThatNoUnitHoldsIsAnError() throws IOException {
    Path path = int96(1, 5_000_000);
    assertThatThrownBy(() -> read(path))
        .hasMessageContainingAll("at row 0", "INT96", "1677 to 2262");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void int96FilesOfADirectoryShareTheUnitThatReachesAllTheirDates(boolean farFirst)
      throws IOException {
    Stamp near = new Stamp(Instant.parse("2024-01-01T00:00:00.000001Z"));
    Stamp far = new Stamp(Instant.parse("9999-12-31T00:00:00.000001Z"));
    List<Stamp> stamps = farFirst ? List.of(far, near) : List.of(near, far);
    Path table = Files.createDirectory(directory.resolve("table"));
    for (int i = 0; i < stamps.size(); i++) {
      int day = (int) (stamps.get(i).time().getEpochSecond() / 86_400) + 2_440_588;
      Files.move(int96(1000, day), table.resolve(i + ".parquet"));
    }

    assertThat(items(table, Stamp.class)).isEqualTo(stamps);
    try (ArrowbicArray<Object> merged = parquet.read(table);
        ArrowbicArray<Stamp> typed = merged.as(Stamp.class)) {
      assertThat(typed.toList()).isEqualTo(stamps);
    }
  }

  record Stamp(Instant time) {}

  private Path int96(long nanos, int day) throws IOException {
    byte[] value =
        ByteBuffer.allocate(12).order(ByteOrder.LITTLE_ENDIAN).putLong(nanos).putInt(day).array();
    Field row =
        Fields.struct("data", List.of(Fields.nullable("time", new ArrowType.FixedSizeBinary(12))));
    try (ArrowbicArray<?> array = arrowbic.array(row, List.of(Map.of("time", value)))) {
      parquet.write(file(), array);
    }
    return withFooter(
        file(),
        footer -> {
          footer.unsetKey_value_metadata();
          footer.getSchema().get(1).setType(Type.INT96);
          chunk(footer, 0).setType(Type.INT96);
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"brotli-v1.parquet", "brotli-v2.parquet"})
  void brotliIsRead(String name) throws IOException {
    record Tagged(int id, List<String> tags) {}
    assertThat(items(resource(name), Tagged.class))
        .isEqualTo(
            IntStream.range(0, 3000)
                .mapToObj(i -> new Tagged(i, i % 7 == 0 ? null : List.of("t" + i % 5)))
                .toList());

    corrupt(Files.copy(resource(name), file()), 0, 1);
    assertThatThrownBy(() -> read(file())).hasMessageContaining("checksum");
  }

  @Test
  void aFileMayHaveNoColumns() throws IOException {
    assertThat(read(resource("no-columns.parquet")).rows()).isEmpty();
    Path three =
        withFooter(
            resource("no-columns.parquet"),
            footer -> footer.setNum_rows(3).setRow_groups(List.of(new RowGroup(List.of(), 0, 3))));
    assertThat(items(three, Object.class)).hasSize(3);
  }

  @Test
  void anElementWithNoRepetitionIsRequired() throws IOException {
    Path path = writeNumbers(Fields.required("a", INT64), 1L);
    assertThat(
            items(
                withFooter(path, footer -> footer.getSchema().get(1).unsetRepetition_type()),
                A.class))
        .containsExactly(new A(1));
  }

  @Test
  void aTypeThatArrowLacksStopsOnlyAReadOfIt() throws IOException {
    List<Consumer<FileMetaData>> changes =
        List.of(
            footer ->
                footer.getSchema().get(2).setConverted_type(ConvertedType.DECIMAL).setPrecision(90),
            footer -> {
              footer.getSchema().get(0).setNum_children(3);
              footer.getSchema().add(new SchemaElement("empty").setNum_children(0));
            });
    for (Consumer<FileMetaData> change : changes) {
      Path path = withFooter(resource("brotli.parquet"), change);
      assertThat(items(path, A.class)).containsExactly(new A(1));
      assertThatThrownBy(() -> parquet.read(path))
          .hasMessageContainingAll("which Arrowbic cannot read", "out of the class", "withColumns")
          .hasMessageNotContaining("damaged");
      try (var named = parquet.with(ReadOptions.DEFAULTS.withColumns("a")).read(path);
          var typed = named.as(A.class)) {
        assertThat(typed).containsExactly(new A(1));
      }
    }
  }

  @Test
  void anOldSparksEarlyTimesNeedTheirZone() throws IOException {
    Consumer<FileMetaData> old =
        footer ->
            footer
                .setCreated_by("parquet-mr version 1.10.1")
                .addToKey_value_metadata(new KeyValue("org.apache.spark.sql.parquet.row.metadata"));
    assertThat(items(withFooter(int96(0, 2_440_588), old), Stamp.class))
        .containsExactly(new Stamp(Instant.EPOCH));
    Path early = withFooter(int96(0, 2_000_000), old);
    assertThatThrownBy(() -> read(early))
        .hasMessageContainingAll("time at row 0", "old calendar", "which zone");
  }

  @Test
  void lzoIsNamedAndOtherColumnsStayReadable() throws IOException {
    Path path =
        withFooter(
            resource("brotli.parquet"), footer -> chunk(footer, 1).setCodec(CompressionCodec.LZO));
    assertThat(items(path, A.class)).containsExactly(new A(1));
    assertThatThrownBy(() -> read(path)).hasMessageContainingAll("\"b\"", "LZO");
  }
}
