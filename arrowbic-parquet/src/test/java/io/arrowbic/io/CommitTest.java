package io.arrowbic.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.arrowbic.error.ArrowbicException;
import io.arrowbic.ipc.Ipc;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class CommitTest extends FilesFixture {
  private static final WriteOptions OVERWRITE = WriteOptions.DEFAULTS.withMode(WriteMode.OVERWRITE);

  private static void writeAndThrow(ItemWriter<Row> opened) {
    RuntimeException own = new UnsupportedOperationException("the user's own");
    assertThatThrownBy(
            () -> {
              try (ItemWriter<Row> writer = opened) {
                writer.writeAll(rows(100, 110));
                writer.flush();
                throw own;
              }
            })
        .isSameAs(own);
  }

  @EachFormat
  void anExceptionInsideTryWithResourcesLeavesTheOldData(Format format) throws IOException {
    Path file = file(format, "rows");
    Path parts = directory.resolve("parts");
    ItemFiles partitioned = format.of(arrowbic).with(OVERWRITE.withPartitions("id"));
    format.of(arrowbic).write(file, Row.class, rows(0, 3));
    partitioned.write(parts, Row.class, rows(0, 3));
    List<String> before = tree(directory);

    writeAndThrow(format.of(arrowbic).writer(file, Row.class));
    writeAndThrow(partitioned.writer(parts, Row.class));

    assertThat(tree(directory)).isEqualTo(before);
    assertThat(items(partitioned.read(file, Row.class))).isEqualTo(rows(0, 3));
    assertThat(items(partitioned.read(parts, Row.class))).isEqualTo(rows(0, 3));
  }

  @Test
  void anExceptionInsideTryWithResourcesLeavesAStreamCut() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    writeAndThrow(Ipc.of(arrowbic).writer(out, Row.class));

    assertThatThrownBy(() -> Ipc.of(arrowbic).fromBytes(out.toByteArray()))
        .hasMessageContaining("truncated");
  }

  @EachFormat
  void aCloseWithNoDecisionDiscardsAndThrows(Format format) throws IOException {
    ItemWriter<Row> writer = format.of(arrowbic).writer(file(format, "rows"), Row.class);
    writer.writeAll(rows(0, 40_000));

    assertThatThrownBy(writer::close)
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("Call commit()");
    writer.close();
    assertThatThrownBy(writer::commit).isInstanceOf(IllegalStateException.class);
    assertThat(tree(directory)).isEmpty();
  }

  @EachFormat
  void onlyACommitPublishes(Format format) throws IOException {
    Path path = file(format, "rows");
    try (ItemWriter<Row> writer = format.of(arrowbic).writer(path, Row.class)) {
      writer.writeAll(rows(0, 40_000));
      writer.flush();
      assertThat(path).doesNotExist();
      writer.abort();
      assertThatThrownBy(writer::commit).hasMessageContaining("aborted");
    }
    assertThat(tree(directory)).isEmpty();

    try (ItemWriter<Row> writer = format.of(arrowbic).writer(path, Row.class)) {
      writer.writeAll(rows(0, 1));
      writer.commit();
      writer.commit();
      writer.abort();
      assertThatThrownBy(() -> writer.write(new Row(1, "late"))).hasMessageContaining("committed");
    }
    assertThat(items(format.of(arrowbic).read(path, Row.class))).isEqualTo(rows(0, 1));
  }

  @EachFormat
  void aCommitAfterAFailureOfTheDiskIsAnError(Format format) throws IOException {
    Path path = file(format, "rows");
    format.of(arrowbic).write(path, Row.class, rows(0, 3));
    try (ItemWriter<Row> writer =
        format
            .of(arrowbic)
            .with(WriteOptions.DEFAULTS.withBatchRows(10_000))
            .writer(path, Row.class)) {
      // An interrupt closes the file's channel, as surely as a disk that fails.
      Thread.currentThread().interrupt();
      Throwable failure = catchThrowable(() -> rows(0, 400_000).forEach(writer::write));
      Thread.interrupted();

      assertThat(failure).isExactlyInstanceOf(ArrowbicException.class);
      assertThatThrownBy(() -> writer.write(new Row(0, "a"))).hasCause(failure);
      assertThatThrownBy(writer::commit)
          .isInstanceOf(ArrowbicException.class)
          .hasMessageContainingAll("Cannot commit " + path, "interrupted", "a new writer");
    }
    assertThat(items(format.of(arrowbic).read(path, Row.class))).isEqualTo(rows(0, 3));
    assertThat(tree(directory)).hasSize(1);
  }

  @EachFormat
  void aCommitOnAnInterruptedThreadIsMadeAndKeepsTheFlag(Format format) {
    WriteOptions parts = WriteOptions.DEFAULTS.withPartitions("name").withMode(WriteMode.OVERWRITE);
    List<Row> rows =
        IntStream.range(0, 70_000).mapToObj(i -> new Row(i, "name " + i / 35_000)).toList();
    for (WriteOptions options : List.of(WriteOptions.DEFAULTS, parts, parts)) {
      Path path = directory.resolve(options.mode().name());
      try (ItemWriter<Row> writer = format.of(arrowbic).with(options).writer(path, Row.class)) {
        rows.forEach(writer::write);
        Thread.currentThread().interrupt();
        writer.commit();
      } finally {
        assertThat(Thread.interrupted()).isTrue();
      }
      assertThat(items(format.of(arrowbic).read(path, Row.class))).isEqualTo(rows);
    }
  }

  @Test
  void aDirectoryThatCannotBeForcedIsAnErrorUnlessTheSystemNeverCan() {
    WatchedStore store = new WatchedStore(directory.getFileSystem());
    Path path = store.wrap(directory.resolve("rows.arrow"));
    for (String reason : List.of("Invalid argument", "Input/output error")) {
      store.watcher =
          name -> {
            if (name.equals("force")) {
              throw new IOException(reason);
            }
          };
      Throwable failure = catchThrowable(() -> Ipc.of(arrowbic).write(path, Row.class, rows(0, 1)));
      if (reason.startsWith("Invalid")) {
        assertThat(failure).isNull();
      } else {
        assertThat(failure).hasMessageContainingAll("the outcome is unknown", reason);
      }
    }
  }

  @Test
  void aCommitWhoseFilesWereDeletedByHandIsAnErrorWithARemedy() throws IOException {
    ItemFiles files = Ipc.of(arrowbic).with(OVERWRITE);
    files.write(directory, Row.class, rows(0, 1));
    Path marker = Files.createFile(directory.resolve(".arrowbic-5c1f0a77e2b94d36.commit.skip"));

    assertThatThrownBy(() -> files.read(directory, Row.class))
        .hasMessageContainingAll("is unfinished", "delete", marker.getFileName().toString());

    Files.delete(marker);
    assertThat(items(files.read(directory, Row.class))).isEqualTo(rows(0, 1));
  }

  @Test
  void aPlanThatNamesAFileOutsideItsDirectoryIsRefused() throws IOException {
    Path table = Files.createDirectory(directory.resolve("table"));
    Path outside = Files.writeString(directory.resolve("outside"), "not ours");
    Files.createFile(table.resolve(".arrowbic-1.commit.skip"));
    Files.writeString(
        Files.createDirectory(table.resolve(".arrowbic-1.parts")).resolve("plan"), "-../outside\n");

    assertThatThrownBy(() -> Ipc.of(arrowbic).write(table, Row.class, rows(0, 1)))
        .hasMessageContaining("is damaged");
    assertThat(outside).exists();
  }

  @Test
  void aStreamsReaderHasEveryItemAfterAFlush() throws IOException {
    Pipe pipe = Pipe.open();
    try (OutputStream out = new BufferedOutputStream(Channels.newOutputStream(pipe.sink()));
        InputStream in = Channels.newInputStream(pipe.source());
        ItemWriter<Row> writer = Ipc.of(arrowbic).writer(out, Row.class);
        ItemReader<Row> reader = Ipc.of(arrowbic).reader(in, Row.class)) {
      Iterator<Row> received = reader.iterator();
      for (Row row : rows(0, 3)) {
        writer.write(row);
        writer.flush();
        writer.flush();
        assertThat(received.next()).isEqualTo(row);
      }
      writer.commit();
      assertThat(received.hasNext()).isFalse();
    }
  }

  @Test
  void aReaderThatWaitsOnAnIdleStreamClosesAtOnce() throws Exception {
    Pipe pipe = Pipe.open();
    try (OutputStream out = Channels.newOutputStream(pipe.sink());
        InputStream in = Channels.newInputStream(pipe.source());
        ItemWriter<Row> writer = Ipc.of(arrowbic).writer(out, Row.class)) {
      ItemReader<Row> reader = Ipc.of(arrowbic).reader(in, Row.class);
      FutureTask<Boolean> waiting = new FutureTask<>(reader.iterator()::hasNext);
      Thread thread = new Thread(waiting);
      thread.start();
      while (Stream.of(thread.getStackTrace())
          .noneMatch(at -> at.getMethodName().equals("readNBytes"))) {
        Thread.onSpinWait();
      }

      assertThat(reader.field().getChildren()).hasSize(2);
      reader.close();
      assertThat(waiting).isNotDone();

      writer.write(new Row(0, "too late"));
      writer.commit();
      assertThatThrownBy(waiting::get).hasRootCauseMessage("The reader is closed");
    }
  }
}
