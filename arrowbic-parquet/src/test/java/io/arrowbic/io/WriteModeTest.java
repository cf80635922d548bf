package io.arrowbic.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.arrowbic.Arrowbic;
import io.arrowbic.array.Reshape;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.column.field.Fields;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.apache.arrow.memory.AllocationListener;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

class WriteModeTest extends FilesFixture {
  record Sale(int id, int day, String shop) {}

  private static List<Sale> sales(int firstId, int... days) {
    return IntStream.range(0, days.length)
        .mapToObj(i -> new Sale(firstId + i, days[i], "a"))
        .toList();
  }

  private ItemFiles files(Format format, WriteMode mode, String... partitions) {
    return format
        .of(arrowbic)
        .with(WriteOptions.DEFAULTS.withMode(mode).withPartitions(partitions));
  }

  @EachFormat
  void anEmptyFirstWriteDoesNotBlockTheNext(Format format) {
    ItemFiles appending = files(format, WriteMode.APPEND, "day");
    appending.write(directory, Sale.class, List.of());
    appending.write(directory, Sale.class, sales(0, 1));
    files(format, WriteMode.REPLACE_PARTITIONS, "day").write(directory, Sale.class, sales(1, 2));

    assertThat(items(appending.read(directory, Sale.class))).isEqualTo(sales(0, 1, 2));
  }

  @EachFormat
  void rowsThatHoldThePartitionColumnAreNotAppendedInsideAPartition(Format format) {
    files(format, WriteMode.APPEND, "day").write(directory, Sale.class, sales(0, 1, 3));

    assertThatThrownBy(
            () ->
                files(format, WriteMode.APPEND)
                    .write(directory.resolve("day=1"), Sale.class, sales(2, 2)))
        .hasMessageContainingAll("one partition by \"day\"", "withPartitions");
  }

  @EachFormat
  void aUsersMetadataIsNotTakenForAnotherTools(Format format) {
    Map<String, String> own = Map.of("r", "5", "orders.avro.schema", "v1", "thrift.service", "x");
    ItemFiles files =
        format.of(arrowbic).with(WriteOptions.DEFAULTS.withPartitions("day").withMetadata(own));
    files.write(directory, Sale.class, sales(0, 1, 3));

    try (ItemReader<Object> reader = files.reader(directory)) {
      assertThat(reader.metadata()).isEqualTo(own);
    }
  }

  @EachFormat
  void aUtcTimeAndALocalOneDoNotMerge(Format format) throws IOException {
    Field local =
        Fields.nullable(
            "t", new ArrowType.Time(org.apache.arrow.vector.types.TimeUnit.MICROSECOND, 64));
    foreign(format, "a", List.of(local), Map.of("t", LocalTime.NOON));
    foreign(
        format,
        "b",
        List.of(Fields.withEntry(local, "adjusted_to_utc", "")),
        Map.of("t", LocalTime.NOON));

    assertThatThrownBy(() -> format.of(arrowbic).read(directory))
        .hasMessageContainingAll("a local time", "a time in UTC");
  }

  @EachFormat
  void aDayThatIsRunAgainReplacesOnlyItself(Format format) throws IOException {
    ItemFiles replacing = files(format, WriteMode.REPLACE_PARTITIONS, "day");
    replacing.write(directory, Sale.class, sales(0, 1, 2, 3));
    files(format, WriteMode.APPEND, "day").write(directory, Sale.class, sales(3, 3));
    List<String> kept = tree(directory).subList(0, 4);

    replacing.write(directory, Sale.class, sales(10, 3, 4));
    replacing.write(directory, Sale.class, List.of());

    assertThat(tree(directory)).hasSize(8).containsAll(kept);
    assertThat(items(replacing.read(directory, Sale.class)))
        .extracting(Sale::id)
        .containsExactly(0, 1, 10, 11);
    assertThatThrownBy(
            () -> files(format, WriteMode.REPLACE_PARTITIONS).writer(directory, Sale.class))
        .hasMessageContaining("withPartitions");
  }

  @EachFormat
  void onlyTheInnermostPartitionsAreReplaced(Format format) {
    ItemFiles replacing = files(format, WriteMode.REPLACE_PARTITIONS, "day", "shop");
    replacing.write(
        directory,
        Sale.class,
        List.of(new Sale(0, 1, "a"), new Sale(1, 1, "b"), new Sale(2, 1, null)));
    replacing.write(directory, Sale.class, List.of(new Sale(3, 1, "b"), new Sale(4, 1, null)));

    assertThat(items(replacing.read(directory, Sale.class)))
        .extracting(Sale::id)
        .containsExactlyInAnyOrder(0, 3, 4);
  }

  @EachFormat
  void aPartitionIsReplacedHoweverItsWriterSpelledIt(Format format) throws IOException {
    List<Field> id = List.of(Fields.nullable("id", INT32));
    foreign(format, "day=01/shop=a b/0", id, Map.of("id", 0));
    foreign(format, "day=02/shop=a b/0", id, Map.of("id", 1));

    files(format, WriteMode.REPLACE_PARTITIONS, "day", "shop")
        .write(directory, Sale.class, List.of(new Sale(2, 1, "a b")));

    assertThat(json(format.of(arrowbic).read(directory)))
        .containsExactly("{'id':2,'day':1,'shop':'a b'}", "{'id':1,'day':2,'shop':'a b'}");
  }

  @EachFormat
  void whatWouldMakeTheDirectoryUnreadableIsRefused(Format format) throws IOException {
    record Wider(long id, long day, String shop, String note) {}
    record Numbered(int id, int day, String shop, int note) {}
    record Dated(int id, LocalDate day, String shop) {}
    record Named(int id, String day, String shop) {}
    ItemFiles byDay = files(format, WriteMode.APPEND, "day");
    byDay.write(directory, Sale.class, sales(0, 1));
    byDay.write(directory, Wider.class, List.of(new Wider(1, 2, "a", "n")));
    byDay.write(directory, Sale.class, sales(2, 3));
    List<String> before = tree(directory);

    for (WriteMode mode : List.of(WriteMode.APPEND, WriteMode.REPLACE_PARTITIONS)) {
      for (String keys : List.of("shop", "day,shop")) {
        assertThatThrownBy(
                () -> files(format, mode, keys.split(",", -1)).writer(directory, Sale.class))
            .isInstanceOf(ArrowbicException.class)
            .hasMessageContainingAll("is partitioned by day", "withPartitions");
      }
      ItemFiles files = files(format, mode, "day");
      assertThatThrownBy(
              () -> files.write(directory, Numbered.class, List.of(new Numbered(9, 9, "a", 9))))
          .hasMessageContainingAll("column note is utf8 in", "day=2", "int32 in the items");
      assertThatThrownBy(() -> files.write(directory, Named.class, List.of(new Named(9, "9", "a"))))
          .hasMessageContaining("column day is int32");
      assertThatThrownBy(() -> files.writer(directory, Dated.class))
          .hasMessageContainingAll("\"day\" is date32", "\"1\"");
    }
    assertThatThrownBy(() -> files(format, WriteMode.APPEND).writer(directory, Sale.class))
        .hasMessageContaining("the items are not partitioned");
    assertThat(tree(directory)).isEqualTo(before);

    files(format, WriteMode.REPLACE_PARTITIONS, "day")
        .write(directory, Numbered.class, List.of(new Numbered(9, 2, "a", 9)));
    assertThat(json(byDay.read(directory))).hasSize(3);
  }

  @EachFormat
  void anAppendIsJudgedAgainOnCommit(Format format) {
    record Other(String id) {}
    ItemFiles appending = files(format, WriteMode.APPEND);
    try (ItemWriter<Other> late = appending.writer(directory, Other.class);
        ItemWriter<Row> slow = appending.writer(directory, Row.class)) {
      late.write(new Other("a"));
      slow.writeAll(rows(2, 3));
      appending.write(directory, Row.class, rows(0, 1));
      appending.write(directory, Row.class, rows(1, 2));
      slow.commit();
      assertThatThrownBy(late::commit).hasMessageContaining("column id is int32");
    }
    assertThat(items(appending.read(directory, Row.class))).isEqualTo(rows(0, 3));
  }

  @EachFormat
  void aCommitDeletesOnlyTheReplaceableFiles(Format format) throws IOException {
    Path table = directory.resolve("table");
    ItemFiles appending = files(format, WriteMode.APPEND, "day");
    appending.write(table, Sale.class, sales(0, 1));
    Path link = Files.createSymbolicLink(directory.resolve("link"), table);
    WriteOptions options =
        WriteOptions.DEFAULTS
            .withPartitions("day")
            .withReplaceableFiles(
                appending.info(link).files().stream().map(FileInfo.DataFile::path).toList());

    try (ItemWriter<Sale> whole =
        appending.with(options.withMode(WriteMode.OVERWRITE)).writer(table, Sale.class)) {
      whole.writeAll(sales(10, 1));
      appending.write(table, Sale.class, sales(1, 2));

      assertThatThrownBy(whole::commit)
          .hasMessageContainingAll("would lose day=2", "run this one again");
    }
    assertThat(items(appending.read(table, Sale.class))).isEqualTo(sales(0, 1, 2));

    appending
        .with(options.withMode(WriteMode.REPLACE_PARTITIONS))
        .write(table, Sale.class, sales(20, 1));
    assertThat(items(appending.read(table, Sale.class)))
        .extracting(Sale::id)
        .containsExactly(20, 1);
  }

  @EachFormat
  void aReshapeInPlaceKeepsWhatIsAppendedMeanwhile(Format format) {
    ItemFiles appending = files(format, WriteMode.APPEND);
    appending.write(directory, Sale.class, sales(0, 1));
    AtomicBoolean first = new AtomicBoolean(true);
    AllocationListener otherJob =
        new AllocationListener() {
          @Override
          public void onAllocation(long size) {
            if (first.getAndSet(false)) {
              appending.write(directory, Sale.class, sales(1, 2));
            }
          }
        };

    try (BufferAllocator watched =
        allocator.newChildAllocator("watched", otherJob, 0, Long.MAX_VALUE)) {
      ItemFiles reshaping =
          format
              .of(Arrowbic.builder().allocator(watched).build())
              .with(WriteOptions.DEFAULTS.withMode(WriteMode.OVERWRITE));

      assertThatThrownBy(() -> reshaping.reshape(directory, directory, Reshape.dropNullColumns()))
          .hasMessageContaining("would lose part-00001");
      reshaping.reshape(directory, directory, Reshape.dropNullColumns());
    }
    assertThat(items(appending.read(directory, Sale.class))).isEqualTo(sales(0, 1, 2));
    assertThat(appending.info(directory).files()).hasSize(1);
  }

  @EachFormat
  void onePartitionReadsIntoTheClassThatWroteIt(Format format) throws IOException {
    Path table = directory.resolve("id=99/note=x/table");
    files(format, WriteMode.CREATE, "day", "shop").write(table, Sale.class, sales(0, 1, 2));
    Path file = table.resolve(tree(table).get(2));
    Path link = Files.createSymbolicLink(directory.resolve("latest"), table.resolve("day=1"));

    for (Path path : List.of(table.resolve("day=1"), file.getParent(), file, link)) {
      assertThat(items(format.of(arrowbic).read(path, Sale.class))).isEqualTo(sales(0, 1));
      assertThat(items(format.of(arrowbic).read(path))).hasToString(sales(0, 1).toString());
    }
  }

  @EachFormat
  void theNextCommitClearsUpAfterAKilledOne(Format format) throws IOException {
    Path table = directory.resolve("table");
    ItemFiles appending = files(format, WriteMode.APPEND, "day");
    appending.write(table, Sale.class, sales(0, 1));
    Path half = Files.writeString(file(format, "table/day=7/half"), "never committed");
    Path outside = Files.writeString(directory.resolve("outside"), "not ours");
    Files.createFile(table.resolve(".arrowbic-lock"));
    Files.writeString(
        table.resolve(".arrowbic-commit.skip"), table.relativize(half) + "\n../outside\n");

    appending.write(table, Sale.class, sales(1, 2));

    assertThat(tree(table)).hasSize(4).allMatch(entry -> entry.matches("day=[12]/.*"));
    assertThat(outside).exists();
  }
}
