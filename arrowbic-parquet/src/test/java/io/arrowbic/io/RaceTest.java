package io.arrowbic.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.arrowbic.Arrowbic;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.testing.Jvm;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** {@code -Darrowbic.rounds=300} runs the races for longer. */
@Timeout(900)
class RaceTest extends FilesFixture {
  private static final int ROUNDS = Integer.getInteger("arrowbic.rounds", 15);
  private static final WriteOptions OVERWRITE =
      WriteOptions.DEFAULTS.withMode(WriteMode.OVERWRITE).withPartitions("part");

  record Version(int version, int part) {}

  private final ExecutorService threads = Executors.newCachedThreadPool();

  @AfterEach
  void stopThreads() {
    threads.shutdownNow();
  }

  /** Versions share some of their partitions, and some share none. */
  private static List<Version> version(int number) {
    return IntStream.range(0, 4).mapToObj(i -> new Version(number, 2 * (number % 4) + i)).toList();
  }

  private static int versionOf(ItemFiles files, Path table) {
    List<Version> read = items(files.read(table, Version.class));
    assertThat(read).isNotEmpty().isEqualTo(version(read.get(0).version));
    return read.get(0).version;
  }

  /** For each line "version path" that it is sent, overwrites that path, and says so. */
  public static void main(String[] args) {
    ItemFiles files = Format.valueOf(args[0]).of(Arrowbic.create()).with(OVERWRITE);
    new BufferedReader(new InputStreamReader(System.in, UTF_8))
        .lines()
        .map(line -> line.split(" ", 2))
        .forEach(
            words -> {
              files.write(Path.of(words[1]), Version.class, version(Integer.parseInt(words[0])));
              System.out.println("done");
            });
  }

  private Process other(Format format) throws IOException {
    return Jvm.start(
        getClass(), directory.resolve("tmp"), List.of("-XX:TieredStopAtLevel=1"), format);
  }

  private static void order(Process process, int version, Path table) throws IOException {
    process.getOutputStream().write((version + " " + table + "\n").getBytes(UTF_8));
    process.getOutputStream().flush();
  }

  /** Every third round starts with no directory. */
  private Path table(int round) {
    return directory.resolve("table" + round / 3);
  }

  private void checkOneWon(Format format, int round) throws IOException {
    assertThat(versionOf(format.of(arrowbic), table(round))).isBetween(2 * round, 2 * round + 1);
    assertThat(tree(table(round))).hasSize(8);
  }

  @EachFormat
  void ofTwoThreadsThatOverwriteOneWins(Format format) throws Exception {
    ItemFiles files = format.of(arrowbic).with(OVERWRITE);
    CyclicBarrier together = new CyclicBarrier(2);
    for (int round = 0; round < ROUNDS; round++) {
      List<Callable<Void>> tasks = new ArrayList<>();
      Path table = table(round);
      for (List<Version> rows : List.of(version(2 * round), version(2 * round + 1))) {
        tasks.add(
            () -> {
              try (ItemWriter<Version> writer = files.writer(table, Version.class)) {
                writer.writeAll(rows);
                together.await();
                writer.commit();
              }
              return null;
            });
      }
      for (Future<Void> task : threads.invokeAll(tasks)) {
        task.get();
      }
      checkOneWon(format, round);
    }
  }

  @EachFormat
  void ofTwoProcessesThatOverwriteOneWins(Format format) throws Exception {
    List<Process> both = List.of(other(format), other(format));
    try {
      for (int round = 0; round < ROUNDS; round++) {
        order(both.get(0), 2 * round, table(round));
        order(both.get(1), 2 * round + 1, table(round));
        both.forEach(process -> Jvm.await(process, "done"));
        checkOneWon(format, round);
      }
    } finally {
      for (Process process : both) {
        process.destroyForcibly().waitFor();
      }
    }
  }

  @EachFormat
  void aProcessThatIsKilledInItsTurnHoldsNoLockAndLosesNothing(Format format) throws Exception {
    ItemFiles files = format.of(arrowbic).with(OVERWRITE);
    Path table = directory.resolve("table");
    for (int round = 0; round < Math.max(1, ROUNDS / 15); round++) {
      files.write(table, Version.class, version(0));
      Process process = other(format);
      try {
        for (int version = 1; version < 200; version++) {
          order(process, version, table);
        }
        // It has no more orders after the last, so a turn that is missed must end the wait.
        Future<?> last =
            threads.submit(() -> IntStream.range(1, 200).forEach(i -> Jvm.await(process, "done")));
        while (!Files.exists(table.resolve(".arrowbic-lock"))) {
          assertThat(last).as("the other process is seen in its turn").isNotDone();
        }
      } finally {
        process.destroyForcibly().waitFor();
      }
      assertThat(versionOf(files, table)).isLessThan(200);

      files.write(table, Version.class, version(200));
      assertThat(versionOf(files, table)).isEqualTo(200);
      assertThat(tree(table)).filteredOn(entry -> !entry.endsWith("/")).hasSize(4);
    }
  }

  @EachFormat
  void aReadSeesOneStateOrSaysThatItChanged(Format format) throws Exception {
    ItemFiles files = format.of(arrowbic).with(OVERWRITE);
    Path table = directory.resolve("table");
    files.write(table, Version.class, version(0));
    Process process = other(format);
    try {
      Set<Integer> versions = ConcurrentHashMap.newKeySet();
      Future<?> writes =
          threads.submit(
              () -> {
                for (int round = 1; round <= ROUNDS; round++) {
                  order(process, 2 * round, table);
                  files.write(table, Version.class, version(2 * round + 1));
                  Jvm.await(process, "done");
                  // Reads that all fail would otherwise pass.
                  while (!versions.contains(2 * round) && !versions.contains(2 * round + 1)) {
                    Thread.sleep(1);
                  }
                }
                return null;
              });
      for (int failures = 0; !writes.isDone(); ) {
        try {
          versions.add(versionOf(files, table));
          failures = 0;
        } catch (ArrowbicException e) {
          assertThat(e).hasMessageContaining("the directory changed");
          assertThat(++failures).as("reads that failed in a row").isLessThan(100);
        }
      }
      writes.get();
      assertThat(versions).hasSizeGreaterThanOrEqualTo(ROUNDS);
    } finally {
      process.destroyForcibly().waitFor();
    }
  }

  @EachFormat
  void appendsNeverFailARead(Format format) throws Exception {
    ItemFiles files = format.of(arrowbic).with(OVERWRITE.withMode(WriteMode.APPEND));
    files.write(directory, Version.class, version(0));
    Future<?> writes =
        threads.submit(
            () ->
                IntStream.range(1, 15)
                    .forEach(i -> files.write(directory, Version.class, version(i))));
    do {
      List<Version> read = items(files.read(directory, Version.class));
      assertThat(read)
          .isNotEmpty()
          .containsExactlyInAnyOrderElementsOf(
              IntStream.range(0, read.size() / 4)
                  .mapToObj(RaceTest::version)
                  .flatMap(List::stream)
                  .toList());
    } while (!writes.isDone());
    writes.get();
  }

  @EachFormat
  void aReaderThatIsOvertakenSaysSo(Format format) {
    ItemFiles files = format.of(arrowbic).with(OVERWRITE);
    files.write(directory, Version.class, version(0));
    try (ItemReader<Version> reader = files.reader(directory, Version.class)) {
      files.write(directory, Version.class, version(4));
      assertThatThrownBy(() -> items(reader))
          .hasMessageContainingAll("the directory changed", "Read it again");
    }
  }

  @EachFormat
  void aFileThatIsRewrittenInPlaceIsAnErrorAndOneThatIsReplacedIsNot(Format format)
      throws IOException {
    ItemFiles files = format.of(arrowbic).with(WriteOptions.DEFAULTS.withBatchRows(100));
    Path path = file(format, "rows");
    files.write(path, Row.class, rows(1000, 2000));
    try (ItemReader<Row> reader = files.reader(path, Row.class)) {
      files.write(path, Row.class, rows(2000, 3000));
      assertThat(items(reader)).isEqualTo(rows(1000, 2000));
    }

    files.write(file(format, "other"), Row.class, rows(3000, 4000));
    Files.setLastModifiedTime(path, FileTime.from(Instant.EPOCH));
    try (ItemReader<Row> reader = files.reader(path, Row.class)) {
      Iterator<Row> rows = reader.iterator();
      assertThat(rows.next().id()).isEqualTo(2000);
      Files.write(path, Files.readAllBytes(file(format, "other")));
      assertThatThrownBy(() -> rows.forEachRemaining(row -> assertThat(row.id()).isLessThan(3000)))
          .hasMessageContaining("the file changed while it was being read");
    }
  }
}
