package io.arrowbic.io;

import static io.arrowbic.series.Series.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.ipc.Ipc;
import io.arrowbic.parquet.Parquet;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is asked of a store over a network, and what is left when it fails. */
@Timeout(300)
class RemoteStoreTest extends FilesFixture {
  record Event(long id, String payload, List<Integer> codes) {}

  record OnlyId(long id) {}

  @AutoClose private final FileSystem memory = Jimfs.newFileSystem(Configuration.unix());
  private final WatchedStore store = new WatchedStore(memory);

  private static Event event(int id) {
    SplittableRandom random = new SplittableRandom(id);
    return new Event(
        id, new UUID(random.nextLong(), random.nextLong()).toString(), List.of(id % 7, id % 5));
  }

  private <T> List<T> counted(ItemFiles files, Path path, Class<T> type) {
    store.reads.set(0);
    store.bytesRead.set(0);
    return items(files.read(path, type));
  }

  @Test
  void aReadFetchesTheFooterOnceAndThenOnlyWhatItNeeds() throws IOException {
    Parquet parquet = Parquet.of(arrowbic);
    Path path = store.wrap(memory.getPath("/events.parquet"));
    List<Event> events = IntStream.range(0, 320_000).mapToObj(RemoteStoreTest::event).toList();
    parquet.write(path, Event.class, events);
    long size = Files.size(path);

    assertThat(counted(parquet, path, Event.class)).isEqualTo(events);
    assertThat(store.reads).hasValue(2);
    assertThat(store.bytesRead).hasValueBetween(size - 4, size);

    assertThat(counted(parquet, path, OnlyId.class)).hasSameSizeAs(events);
    assertThat(store.reads).hasValue(2);
    assertThat(store.bytesRead).hasValueLessThan(size / 10);

    Parquet one = parquet.with(ReadOptions.DEFAULTS.withFilter(col("id").eq(170_000)));
    assertThat(counted(one, path, Event.class)).containsExactly(event(170_000));
    assertThat(store.reads).hasValueLessThanOrEqualTo(4);
    assertThat(store.bytesRead).hasValueLessThan(size / 8);

    Parquet none = parquet.with(ReadOptions.DEFAULTS.withFilter(col("id").lt(0)));
    assertThat(counted(none, path, Event.class)).isEmpty();
    assertThat(store.reads).hasValue(1);
  }

  @Test
  void eachSmallFileOfADirectoryIsFetchedOnce() {
    Parquet parquet = Parquet.of(arrowbic);
    Path table = store.wrap(memory.getPath("/table"));
    parquet.with(WriteOptions.DEFAULTS.withPartitions("id")).write(table, Row.class, rows(0, 6));
    assertThat(counted(parquet, table, Object.class)).hasSize(6);
    assertThat(store.reads).hasValue(6);
  }

  /** Fails each request of a write in turn: once, or from then on. */
  @ParameterizedTest
  @CsvSource({"false,false", "false,true", "true,false", "true,true"})
  void aStoreThatFailsLeavesTheOldDataOrTheNew(boolean partitioned, boolean forGood)
      throws IOException {
    WriteOptions options = WriteOptions.DEFAULTS.withMode(WriteMode.OVERWRITE);
    ItemFiles files = Ipc.of(arrowbic).with(partitioned ? options.withPartitions("id") : options);
    int failures = 0;
    AtomicInteger left = new AtomicInteger(-1);
    for (int request = 0; left.get() < 0; request++) {
      Path home = memory.getPath("/" + request);
      Path path = store.wrap(home.resolve("rows"));
      files.write(path, Row.class, rows(0, 2));
      List<String> before = tree(home);
      left.set(request);
      store.watcher =
          name -> {
            int more = left.getAndDecrement();
            if (more == 0 || (forGood && more < 0)) {
              throw new IOException("the store is down");
            }
          };
      Throwable failure = catchThrowable(() -> files.write(path, Row.class, rows(1, 3)));
      store.watcher = name -> {};
      List<Row> read = items(files.read(path, Row.class));
      boolean committed =
          failure == null
              || failure.getMessage().contains("are committed")
              || (failure.getMessage().contains("the outcome is unknown")
                  && read.equals(rows(1, 3)));
      assertThat(read)
          .as("request %d: %s", request, failure)
          .isEqualTo(committed ? rows(1, 3) : rows(0, 2));
      if (!committed) {
        failures++;
        assertThat(failure).as("request %d", request).isInstanceOf(ArrowbicException.class);
        if (!forGood) {
          assertThat(tree(home)).as("request %d", request).isEqualTo(before);
        }
      }
    }
    assertThat(failures).isGreaterThan(4);
  }

  @EachFormat
  void aReadThatTheStoreCutsShortIsAnError(Format format) {
    ItemFiles files = format.of(arrowbic);
    Path table = store.wrap(memory.getPath("/table"));
    files.with(WriteOptions.DEFAULTS.withPartitions("id")).write(table, Row.class, rows(0, 3));
    AtomicInteger left = new AtomicInteger(-1);
    for (int request = 0; left.get() < 0; request++) {
      left.set(request);
      store.watcher =
          name -> {
            if (left.getAndDecrement() == 0) {
              throw new IOException("the store is down");
            }
          };
      try {
        assertThat(items(files.read(table, Row.class))).as("%d", request).isEqualTo(rows(0, 3));
      } catch (ArrowbicException e) {
        assertThat(e).as("%d", request).hasMessageContaining("the store is down");
      }
    }
  }

  @EachFormat
  void aStoreThatCannotMoveAtOnceIsRefused(Format format) throws IOException {
    store.watcher =
        name -> {
          if (name.equals("move")) {
            throw new UnsupportedOperationException();
          }
        };
    Path home = Files.createDirectory(memory.getPath("/home"));
    assertThatThrownBy(
            () -> format.of(arrowbic).write(store.wrap(home).resolve("x"), Row.class, rows(0, 2)))
        .hasMessageStartingWith("Cannot write " + home.resolve("x").toUri())
        .hasMessageContaining("cannot give a whole file its name at once");
    assertThat(tree(home)).isEmpty();
  }
}
