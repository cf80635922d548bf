package io.arrowbic.benchmarks;

import static io.arrowbic.series.Series.col;

import io.arrowbic.Arrowbic;
import io.arrowbic.array.ArrowbicArray;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Filters and sorts in the columns, against decoding, doing it in Java and encoding again. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(
    value = 1,
    jvmArgsAppend = {"-Xms2g", "-Xmx2g", "--add-opens=java.base/java.nio=ALL-UNNAMED"})
@SuppressWarnings("NullAway.Init")
public class ColumnsBenchmark {
  /** A flat item. */
  public record Trade(long id, String symbol, double price, int size, Instant time) {}

  @Param({"100000", "1000000"})
  public int rows;

  private final Arrowbic arrowbic = Arrowbic.create();
  private ArrowbicArray<Trade> trades;

  @Setup
  public void encode() {
    Random random = new Random(1);
    List<Trade> items = new ArrayList<>();
    for (int id = 0; id < rows; id++) {
      items.add(
          new Trade(
              id,
              "SYM" + random.nextInt(500),
              100 * random.nextDouble(),
              random.nextInt(1000),
              Instant.ofEpochMilli(1_700_000_000_000L + id)));
    }
    trades = arrowbic.array(Trade.class, items);
  }

  @TearDown
  public void close() {
    trades.close();
  }

  /** Keeps a random half, which is the worst case for copying runs of rows. */
  @Benchmark
  public int filterInColumns() {
    return sizeOf(trades.filter(col("price").gt(50)));
  }

  @Benchmark
  public int filterInJava() {
    List<Trade> kept = new ArrayList<>();
    for (Trade trade : trades) {
      if (trade.price() > 50) {
        kept.add(trade);
      }
    }
    return sizeOf(arrowbic.array(Trade.class, kept));
  }

  @Benchmark
  public int sortInColumns() {
    return sizeOf(trades.sort("price"));
  }

  @Benchmark
  public int sortInJava() {
    return sorted(Comparator.comparingDouble(Trade::price));
  }

  @Benchmark
  public int sortByTwoKeysInColumns() {
    return sizeOf(trades.sort("symbol", "size"));
  }

  @Benchmark
  public int sortByTwoKeysInJava() {
    return sorted(Comparator.comparing(Trade::symbol).thenComparingInt(Trade::size));
  }

  private int sorted(Comparator<Trade> order) {
    List<Trade> items = new ArrayList<>(trades.toList());
    items.sort(order);
    return sizeOf(arrowbic.array(Trade.class, items));
  }

  private static int sizeOf(ArrowbicArray<Trade> result) {
    try (result) {
      return result.size();
    }
  }
}
