package io.arrowbic.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.arrowbic.Arrowbic;
import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.io.ItemWriter;
import io.arrowbic.io.WriteMode;
import io.arrowbic.io.WriteOptions;
import io.arrowbic.parquet.Parquet;
import io.arrowbic.testing.Jvm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("spark")
@Timeout(600)
class StagingTest {
  record Event(long id, int part) {}

  private static List<Event> events(long from, int count) {
    return LongStream.range(from, from + count)
        .mapToObj(id -> new Event(id, (int) (id & 7)))
        .toList();
  }

  /** Keeps one write unfinished, and commits others until it is killed. */
  public static void main(String[] args) {
    Path table = Path.of(args[0]);
    Parquet parquet =
        Parquet.of(Arrowbic.create())
            .with(WriteOptions.DEFAULTS.withPartitions("part").withMode(WriteMode.APPEND));
    parquet.write(table, Event.class, events(0, 80));
    try (ItemWriter<Event> unfinished = parquet.writer(table, Event.class)) {
      unfinished.writeAll(events(-100_000, 100_000));
      unfinished.flush();
      System.out.println("staging");
      for (long id = 80; id < 80 * 600; id += 80) {
        parquet.write(table, Event.class, events(id, 80));
        LockSupport.parkNanos(500_000_000);
      }
      unfinished.abort();
    }
  }

  private static List<List<Long>> scans(SparkSession spark, Path table) {
    return Stream.of("", "/*/*.parquet")
        .map(glob -> spark.read().parquet("file:" + table + glob).select("id"))
        .map(ids -> ids.as(Encoders.LONG()).collectAsList())
        .toList();
  }

  @Test
  void sparkSeesOnlyCommittedRowsBesideAWriterAndAfterItIsKilled(@TempDir Path directory)
      throws Exception {
    Path table = directory.resolve("table");
    SparkSession spark = LocalSpark.start("local[2]");
    Process writer = Jvm.start(getClass(), directory.resolve("tmp"), List.of(), table);
    try {
      Jvm.await(writer, "staging");
      List<List<Long>> seen = new ArrayList<>(scans(spark, table));
      while (!Files.exists(table.resolve(".arrowbic-lock"))) {
        assertThat(writer.isAlive()).as("the writer is seen in a commit").isTrue();
      }
      writer.destroyForcibly().waitFor();
      seen.addAll(scans(spark, table));

      try (ArrowbicArray<Event> committed =
          Parquet.of(Arrowbic.create()).read(table, Event.class)) {
        List<Long> ids = committed.toList().stream().map(Event::id).toList();
        assertThat(ids).allMatch(id -> id >= 0);
        assertThat(seen)
            .allSatisfy(
                scan -> assertThat(scan).isNotEmpty().doesNotHaveDuplicates().isSubsetOf(ids));
      }
    } finally {
      writer.destroyForcibly().waitFor();
      spark.stop();
    }
  }
}
