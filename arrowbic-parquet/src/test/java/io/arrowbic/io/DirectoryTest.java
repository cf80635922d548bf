package io.arrowbic.io;

import static io.arrowbic.internal.column.field.Fields.nullable;
import static io.arrowbic.internal.column.field.Fields.required;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.column.field.Fields;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;

class DirectoryTest extends FilesFixture {
  static final class V1 {
    enum Kind {
      A,
      B
    }

    record Place(String city) {}

    record Event(int id, V1.Kind kind, List<V1.Place> places, String dropped) {}

    private V1() {}
  }

  static final class V2 {
    enum Kind {
      C,
      A
    }

    record Place(Optional<Integer> zip, String city) {}

    record Event(V2.Kind kind, long id, List<V2.Place> places, Optional<String> added) {}

    private V2() {}
  }

  @EachFormat
  void filesComeInNaturalOrder(Format format) throws IOException {
    List<String> stems =
        List.of("a/part-2", "a/part-10", "a/part-99999999999999999999", "a2/x", "a10/x", "b");
    for (int i = 0; i < stems.size(); i++) {
      format.of(arrowbic).write(file(format, stems.get(i)), Row.class, rows(i, i + 1));
    }

    assertThat(items(format.of(arrowbic).read(directory, Row.class)))
        .isEqualTo(rows(0, stems.size()));
  }

  @EachFormat
  void onlyDataFilesAreReadWithOrWithoutAnEnding(Format format) throws IOException {
    ItemFiles files = format.of(arrowbic);
    files.write(directory.resolve("000000_0"), Row.class, rows(0, 1));
    files.write(file(format, "part"), Row.class, rows(1, 2));
    for (String hidden : List.of(".hidden", "_marker", "_temporary/0/part", ".git/part")) {
      files.write(file(format, hidden), Row.class, rows(9, 10));
    }
    files.write(directory.resolve(format.name("part") + ".bak"), Row.class, rows(9, 10));
    Files.createFile(directory.resolve("_SUCCESS"));
    Files.writeString(directory.resolve("README.md"), "# Rows");

    assertThat(items(files.reader(directory, Row.class))).isEqualTo(rows(0, 2));
  }

  @EachFormat
  void aDamagedDataFileIsAnError(Format format) throws IOException {
    format.of(arrowbic).write(file(format, "a"), Row.class, rows(0, 1));
    Path damaged = Files.createFile(file(format, "b"));

    assertThatThrownBy(() -> format.of(arrowbic).read(directory, Row.class))
        .hasMessageContainingAll(damaged.toString(), "empty");
    assertThatThrownBy(() -> format.of(arrowbic).read(directory))
        .hasMessageContaining(damaged.toString());
  }

  @EachFormat
  void anEmptyDirectoryHasNoItemsButOneOfOtherFilesIsAMistake(Format format) throws IOException {
    Files.createFile(directory.resolve("_SUCCESS"));
    assertThat(items(format.of(arrowbic).read(directory, Row.class))).isEmpty();
    assertThatThrownBy(() -> format.of(arrowbic).read(directory)).hasMessageContaining("no schema");

    Files.writeString(directory.resolve("rows.csv"), "id\n1\n");
    assertThatThrownBy(() -> format.of(arrowbic).read(directory, Row.class))
        .hasMessageContaining("rows.csv");
  }

  private void writeTwoVersions(Format format) throws IOException {
    format
        .of(arrowbic)
        .write(
            file(format, "1"),
            V1.Event.class,
            List.of(new V1.Event(1, V1.Kind.A, List.of(new V1.Place("Oslo")), "old")));
    format
        .of(arrowbic)
        .write(
            file(format, "2"),
            V2.Event.class,
            List.of(
                new V2.Event(
                    V2.Kind.C,
                    1L << 40,
                    List.of(new V2.Place(Optional.of(8), "Bern")),
                    Optional.of("new"))));
  }

  @EachFormat
  void eachFileIsBoundByItsOwnSchema(Format format) throws IOException {
    writeTwoVersions(format);
    List<V2.Event> expected =
        List.of(
            new V2.Event(
                V2.Kind.A, 1, List.of(new V2.Place(Optional.empty(), "Oslo")), Optional.empty()),
            new V2.Event(
                V2.Kind.C,
                1L << 40,
                List.of(new V2.Place(Optional.of(8), "Bern")),
                Optional.of("new")));

    assertThat(items(format.of(arrowbic).read(directory, V2.Event.class))).isEqualTo(expected);
    assertThat(items(format.of(arrowbic).reader(directory, V2.Event.class))).isEqualTo(expected);
  }

  @EachFormat
  void withNoClassSchemasAreMergedByName(Format format) throws IOException {
    writeTwoVersions(format);

    assertThat(items(format.of(arrowbic).reader(directory)))
        .map(Object::toString)
        .containsExactly(
            "Event[id=1, kind=A, places=[Place[city=Oslo, zip=null]], dropped=old, added=null]",
            "Event[id=1099511627776, kind=C, places=[Place[city=Bern, zip=8]], dropped=null, added=new]");
  }

  @EachFormat
  void physicalFormsAndNullColumnsMerge(Format format) throws IOException {
    Field coded =
        new Field(
            "name", new FieldType(true, TEXT, new DictionaryEncoding(0, false, null)), List.of());
    foreign(format, "1", List.of(nullable("name", ArrowType.Null.INSTANCE)), Map.of());
    foreign(format, "2", List.of(coded), Map.of("name", "a"));
    foreign(
        format, "3", List.of(required("name", ArrowType.LargeUtf8.INSTANCE)), Map.of("name", "b"));

    assertThat(json(format.of(arrowbic).read(directory)))
        .containsExactly("{'name':null}", "{'name':'a'}", "{'name':'b'}");
  }

  @EachFormat
  void aConflictNamesBothFiles(Format format) throws IOException {
    foreign(format, "1", List.of(nullable("other", TEXT)), Map.of());
    Path number =
        foreign(
            format,
            "2",
            List.of(Fields.struct("a", List.of(nullable("b", INT32)))),
            Map.of("a", Map.of("b", 1)));
    Path text =
        foreign(
            format,
            "3",
            List.of(Fields.struct("a", List.of(nullable("b", TEXT)))),
            Map.of("a", Map.of("b", "1")));

    assertThatThrownBy(() -> format.of(arrowbic).read(directory))
        .isInstanceOf(ArrowbicException.class)
        .hasMessageContaining("column a.b is int32 in " + number + ", but utf8 in " + text);
  }

  @EachFormat
  void filesMayDifferInTheirLayout(Format format) throws IOException {
    format.of(arrowbic).write(file(format, "1"), Row.class, rows(0, 1));
    format
        .of(arrowbic)
        .with(WriteOptions.DEFAULTS.withItemColumn("item"))
        .write(file(format, "2"), Row.class, Arrays.asList(null, new Row(1, "b")));

    assertThat(items(format.of(arrowbic).read(directory, Row.class)))
        .containsExactly(new Row(0, "row 0"), null, new Row(1, "b"));
    try (ItemReader<Object> reader = format.of(arrowbic).reader(directory)) {
      assertThat(reader.itemColumn()).hasValue("item");
      assertThat(items(reader)).hasToString("[Row[id=0, name=row 0], null, Row[id=1, name=b]]");
    }
  }

  @EachFormat
  void aLaterFileMayHaveFinerTimesAndScales(Format format) throws IOException {
    record Sale(Instant time, BigDecimal amount) {}
    Sale coarse = new Sale(Instant.ofEpochSecond(1), new BigDecimal("100.5"));
    Sale fine = new Sale(Instant.ofEpochSecond(1, 1000), new BigDecimal("0.125"));
    foreign(
        format,
        "1",
        List.of(
            nullable("time", new ArrowType.Timestamp(TimeUnit.MILLISECOND, "UTC")),
            nullable("amount", new ArrowType.Decimal(4, 1, 128))),
        Map.of("time", coarse.time(), "amount", coarse.amount()));
    foreign(
        format,
        "2",
        List.of(
            nullable("time", new ArrowType.Timestamp(TimeUnit.MICROSECOND, "UTC")),
            nullable("amount", new ArrowType.Decimal(4, 3, 128))),
        Map.of("time", fine.time(), "amount", fine.amount()));

    assertThat(items(format.of(arrowbic).reader(directory, Sale.class)))
        .containsExactly(coarse, fine);
    assertThat(items(format.of(arrowbic).read(directory, Sale.class)))
        .containsExactly(coarse, fine);
    assertThat(json(format.of(arrowbic).read(directory)))
        .containsExactly(
            "{'time':'1970-01-01T00:00:01Z','amount':100.500}",
            "{'time':'1970-01-01T00:00:01.000001Z','amount':0.125}");
  }

  @EachFormat
  void rowsInMessagesCountOverAllFiles(Format format) throws IOException {
    format.of(arrowbic).write(file(format, "1"), Row.class, rows(0, 5));
    Path bad =
        foreign(
            format,
            "2",
            List.of(nullable("id", INT64), nullable("name", TEXT)),
            Map.of("id", 5),
            Map.of());

    assertThatThrownBy(() -> format.of(arrowbic).read(directory, Row.class))
        .hasMessageContaining("Row.id at row 6 in " + bad);
    assertThatThrownBy(() -> items(format.of(arrowbic).reader(directory, Row.class)))
        .hasMessageContaining("Row.id at row 6 in " + bad);
  }

  sealed interface Transfer {}

  record Deposit(long amount) implements Transfer {}

  record Withdrawal(long amount) implements Transfer {}

  @EachFormat
  void recordsOfTwoClassesWithTheSameColumnsReadAsTheirSealedParentOrAsRows(Format format)
      throws IOException {
    ItemFiles files = format.of(arrowbic);
    Path first = file(format, "1");
    Path second = file(format, "2");
    files.write(first, Deposit.class, List.of(new Deposit(1)));
    files.write(second, Withdrawal.class, List.of(new Withdrawal(2)));

    assertThat(items(files.read(directory)))
        .map(Object::toString)
        .containsExactly("Row[amount=1]", "Row[amount=2]");
    assertThat(items(files.read(directory, Transfer.class)))
        .containsExactly(new Deposit(1), new Withdrawal(2));
  }

  @EachFormat
  void mergedClassesOfDifferentNamesTakeNeither(Format format) throws IOException {
    record Old(Deposit transfer) {}
    record Recent(Withdrawal transfer, String note) {}
    ItemFiles files = format.of(arrowbic.newBuilder().item(Deposit.class).build());
    files.write(file(format, "1"), Old.class, List.of(new Old(new Deposit(1))));
    files.write(file(format, "2"), Recent.class, List.of(new Recent(new Withdrawal(2), "a")));

    assertThat(items(files.read(directory)))
        .map(Object::toString)
        .containsExactly(
            "Row[transfer=Transfer[amount=1], note=null]",
            "Row[transfer=Transfer[amount=2], note=a]");
  }

  @EachFormat
  void anotherToolsPartitionsAreReadFromAZipFile(Format format) throws IOException {
    record Tags(List<String> tags) {}
    ItemFiles files = format.of(arrowbic);
    try (FileSystem zip =
        FileSystems.newFileSystem(directory.resolve("a.zip"), Map.of("create", true))) {
      Path partition = Files.createDirectories(zip.getPath("rows", "name=größe %2541"));
      files.write(partition.resolve(format.name("a")), Tags.class, List.of(new Tags(List.of("x"))));

      assertThat(json(files.read(zip.getPath("rows"))))
          .containsExactly("{'tags':['x'],'name':'größe %41'}");
    }
  }
}
