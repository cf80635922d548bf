package io.arrowbic.benchmarks;

import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.ipc.Ipc;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/** Ten items to IPC bytes and back. */
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 8, time = 1)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class MessageBenchmark extends Race {
  @Param({"flat", "nested"})
  public String workload;

  private final Ipc ipc = Ipc.of(arrowbic);
  private Batch<?> batch;

  @Setup
  public void prepare() {
    Batch<?> described = Batch.of(Workload.named(workload), 10, arrowbic);
    batch = withoutMetadata(described);
  }

  /** Nobody writes extension metadata by hand, so the baseline does not pay for it. */
  private static <T> Batch<T> withoutMetadata(Batch<T> batch) {
    return new Batch<>(
        batch.workload(),
        batch.items(),
        new Schema(batch.schema().getFields().stream().map(MessageBenchmark::bare).toList()));
  }

  private static Field bare(Field field) {
    return new Field(
        field.getName(),
        new FieldType(field.isNullable(), field.getType(), null),
        field.getChildren().stream().map(MessageBenchmark::bare).toList());
  }

  @Benchmark
  public List<?> arrowbic() {
    try (ArrowbicArray<?> sent = batch.encode(arrowbic);
        ArrowbicArray<?> received = ipc.fromBytes(ipc.toBytes(sent), batch.workload().type)) {
      return received.toList();
    }
  }

  @Benchmark
  public List<?> byHand() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (VectorSchemaRoot root = batch.encodeByHand(allocator);
        ArrowStreamWriter writer = new ArrowStreamWriter(root, null, bytes)) {
      writer.writeBatch();
    }
    try (ArrowStreamReader reader =
        new ArrowStreamReader(new ByteArrayInputStream(bytes.toByteArray()), allocator)) {
      reader.loadNextBatch();
      return batch.decodeByHand(reader.getVectorSchemaRoot());
    }
  }
}
