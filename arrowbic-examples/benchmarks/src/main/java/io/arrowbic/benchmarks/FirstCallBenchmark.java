package io.arrowbic.benchmarks;

import io.arrowbic.Arrowbic;
import java.time.DayOfWeek;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Warmup;

/** The first array in a new JVM, against plain Arrow's first vector. */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 0)
@Measurement(iterations = 1)
@Fork(value = 8, jvmArgsAppend = Race.OPEN_NIO)
public class FirstCallBenchmark {
  record Visit(long id, String page, DayOfWeek day, Instant time, List<String> tags) {}

  @Benchmark
  public void arrowbic() {
    Arrowbic.create()
        .array(List.of(new Visit(1, "home", DayOfWeek.MONDAY, Instant.EPOCH, List.of("a"))))
        .close();
  }

  @Benchmark
  public void plainArrow() {
    try (BufferAllocator allocator = new RootAllocator();
        BigIntVector vector = new BigIntVector("id", allocator)) {
      vector.setSafe(0, 1);
      vector.setValueCount(1);
    }
  }
}
