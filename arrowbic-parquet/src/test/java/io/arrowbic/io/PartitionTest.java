package io.arrowbic.io;

import static io.arrowbic.internal.column.field.Fields.nullable;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.arrowbic.Arrowbic;
import io.arrowbic.annotation.Column;
import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.ipc.Ipc;
import io.arrowbic.value.IntEnum;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.Test;

class PartitionTest extends FilesFixture {
  enum Side {
    BUY,
    SELL
  }

  enum Code implements IntEnum {
    LOW;

    @Override
    public long value() {
      return -7;
    }
  }

  record UserId(UUID value) {}

  record Typed(
      byte small,
      int id,
      boolean flag,
      double ratio,
      Side side,
      Code code,
      LocalDate day,
      Instant instant,
      LocalTime clock,
      BigDecimal amount,
      @Column(precision = 9, scale = 8) BigDecimal declared,
      UserId user,
      String digits,
      char letter,
      Optional<Long> maybe) {}

  private ItemFiles by(Format format, Arrowbic with, String... columns) {
    return format.of(with).with(WriteOptions.DEFAULTS.withPartitions(columns));
  }

  @EachFormat
  void anyTextComesBackAndStaysInsideTheTarget(Format format) throws IOException {
    List<String> names =
        Arrays.asList(
            null,
            "",
            ".",
            "..",
            "../../out",
            "/a/b",
            "a\\b",
            "a=b",
            "50%",
            "%41",
            "a+b c",
            "__HIVE_DEFAULT_PARTITION__",
            "NULL",
            "größe 東京 \uD83D\uDE00",
            "line\nbreak\0\u001b",
            "007");
    List<Row> rows =
        IntStream.range(0, names.size()).mapToObj(i -> new Row(i, names.get(i))).toList();
    Path target = directory.resolve("rows");
    by(format, arrowbic, "name").write(target, Row.class, rows);

    assertThat(items(format.of(arrowbic).read(target, Row.class)))
        .containsExactlyInAnyOrderElementsOf(rows);
    assertThat(tree(directory))
        .hasSize(1 + 2 * names.size())
        .allMatch(entry -> entry.matches("rows/(name=[^/]*/(part-[^/]*)?)?"))
        .contains(
            "rows/name=__HIVE_DEFAULT_PARTITION__/",
            "rows/name=/",
            "rows/name=%2Fa%2Fb/",
            "rows/name=a%2Bb%20c/");
  }

  @EachFormat
  void typedValuesComeBackEqualWithAndWithoutAClass(Format format) {
    Arrowbic custom =
        arrowbic
            .newBuilder()
            .map("acme.user", UserId.class, UUID.class, UserId::value, UserId::new)
            .build();
    List<Typed> items =
        List.of(
            new Typed(
                (byte) -1,
                1,
                true,
                -0.0,
                Side.SELL,
                Code.LOW,
                LocalDate.of(-5, 1, 2),
                Instant.ofEpochSecond(-1, 999_999_999),
                LocalTime.of(1, 2),
                new BigDecimal("1E+3"),
                new BigDecimal("0.00000001"),
                new UserId(new UUID(1, 2)),
                "12",
                '/',
                Optional.of(3L)),
            new Typed(
                (byte) 1,
                2,
                false,
                Double.NaN,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                'a',
                Optional.empty()));
    String[] keys =
        custom.schema(Typed.class).getFields().stream()
            .map(Field::getName)
            .filter(name -> !name.equals("id"))
            .toArray(String[]::new);
    by(format, custom, keys).write(directory, Typed.class, items);

    assertThat(items(format.of(custom).read(directory, Typed.class))).isEqualTo(items);
    try (ArrowbicArray<Object> read = format.of(arrowbic).read(directory);
        ArrowbicArray<Typed> written = custom.array(items)) {
      assertThat(read.field()).isEqualTo(written.field());
      assertThat(json(read)).isEqualTo(json(written));
    }
  }

  @EachFormat
  void anotherWritersValuesTakeTheTypesOfTheClass(Format format) throws IOException {
    record Sale(int id, byte month, String shopCode, Side side, LocalDateTime at) {}
    foreign(
        format,
        "month=01/shop_code=12/side=BUY/at=2024-01-02 03%3A04%3A05/data",
        List.of(nullable("id", INT32)),
        Map.of("id", 1));

    assertThat(items(format.of(arrowbic).read(directory, Sale.class)))
        .containsExactly(
            new Sale(1, (byte) 1, "12", Side.BUY, LocalDateTime.of(2024, 1, 2, 3, 4, 5)));
  }

  @EachFormat
  void withNoClassOnlyWhatPrintsBackTheSameIsANumberOrADate(Format format) throws IOException {
    List<Field> id = List.of(nullable("id", INT32));
    foreign(format, "n=-3/zip=01234/day=2024-02-29/_odd=5% +%C3%A9/data", id, Map.of("id", 1));
    foreign(format, "n=__HIVE_DEFAULT_PARTITION__/zip=7/plain/id=9/data", id, Map.of("id", 2));

    assertThat(json(format.of(arrowbic).read(directory)))
        .containsExactly(
            "{'id':1,'n':-3,'zip':'01234','day':'2024-02-29','_odd':'5% +é'}",
            "{'id':2,'n':null,'zip':'7','day':null,'_odd':null}");
  }

  @EachFormat
  void aValueThatDoesNotSuitTheClassNamesTheFile(Format format) throws IOException {
    Path path =
        foreign(format, "id=abc/data", List.of(nullable("name", TEXT)), Map.of("name", "a"));

    assertThatThrownBy(() -> format.of(arrowbic).read(directory, Row.class))
        .isInstanceOf(ArrowbicException.class)
        .hasMessageContainingAll(path.toString(), "\"abc\"", "int32");
  }

  @EachFormat
  void aClassMayReadThePartitionColumnsAlone(Format format) {
    record Name(String name) {}
    by(format, arrowbic, "name")
        .write(directory, Row.class, List.of(new Row(1, "a"), new Row(2, "b"), new Row(3, "a")));

    assertThat(items(format.of(arrowbic).read(directory, Name.class)))
        .containsExactly(new Name("a"), new Name("a"), new Name("b"));
  }

  @Test
  void interleavedPartitionsNeedBoundedMemoryAndKeepTheirOrder() {
    record Wide(int key, int id, String text) {}
    List<Wide> rows =
        IntStream.range(0, 20_000).mapToObj(i -> new Wide(i % 20, i, "x".repeat(400))).toList();
    try (BufferAllocator small = allocator.newChildAllocator("small", 0, 4 << 20)) {
      Arrowbic bounded = Arrowbic.builder().allocator(small).chunkBytes(500_000).build();
      by(Format.IPC, bounded, "key").write(directory, Wide.class, rows);
    }

    assertThat(items(Ipc.of(arrowbic).read(directory, Wide.class)))
        .isEqualTo(rows.stream().sorted(Comparator.comparing(Wide::key)).toList());
  }

  @EachFormat
  void noItemsLeaveAReadableDirectory(Format format) {
    by(format, arrowbic, "id").write(directory, Row.class, List.of());

    try (ArrowbicArray<Object> read = format.of(arrowbic).read(directory)) {
      assertThat(read.size()).isZero();
      assertThat(read.field().getChildren()).isEqualTo(arrowbic.schema(Row.class).getFields());
    }
  }

  @EachFormat
  void whatCannotBePartitionedIsRefusedAndLeavesNothing(Format format) throws IOException {
    record Tagged(int id, List<String> tags) {}
    Path target = directory.resolve("out");

    assertThatThrownBy(() -> by(format, arrowbic, "nmae").writer(target, Row.class))
        .hasMessageContainingAll("no column \"nmae\"", "Nearest names: \"name\"");
    assertThatThrownBy(() -> by(format, arrowbic, "tags").writer(target, Tagged.class))
        .hasMessageContaining("list<utf8>");
    assertThatThrownBy(() -> by(format, arrowbic, "id", "name").writer(target, Row.class))
        .hasMessageContaining("every column");
    assertThatThrownBy(() -> by(format, arrowbic, "id").writer(target, String.class))
        .hasMessageContaining("no columns");
    assertThatThrownBy(
            () ->
                by(format, arrowbic, "name")
                    .write(
                        target, Row.class, List.of(new Row(0, "a"), new Row(1, "x".repeat(300)))))
        .hasMessageContaining("255 bytes");
    try (ArrowbicArray<Row> withNull =
        arrowbic.array(Row.class, Arrays.asList(new Row(0, "a"), null))) {
      assertThatThrownBy(() -> by(format, arrowbic, "name").write(target, withNull))
          .hasMessageContainingAll("row 1", "null");
    }
    assertThat(tree(directory)).isEmpty();
  }
}
