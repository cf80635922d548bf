package io.arrowbic.benchmarks;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Half a million items to Arrow memory. Run it with {@code -prof gc} for the heap bytes. */
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class EncodeBenchmark extends Race {
  @Param({"flat", "nested", "pojo", "boxed", "dates", "nonAscii"})
  public String workload;

  @Param({"false", "true"})
  public boolean afterOtherClasses;

  private Batch<?> batch;

  @Setup
  public void prepare() {
    // The items come first, so that they lie alike in the heap and only the compiled code differs.
    batch = Batch.of(Workload.named(workload), 500_000, arrowbic);
    if (afterOtherClasses) {
      OtherClasses.passThrough(arrowbic);
    }
  }

  @Benchmark
  public void arrowbic() {
    batch.encode(arrowbic).close();
  }

  @Benchmark
  public void byHand() {
    batch.encodeByHand(allocator).close();
  }
}
