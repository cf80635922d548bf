package io.arrowbic.io;

import static io.arrowbic.series.Series.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.arrowbic.Arrowbic;
import io.arrowbic.ArrowbicBuilder;
import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.array.Reshape;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.error.MappingException;
import io.arrowbic.ipc.Ipc;
import io.arrowbic.value.Tensor;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.apache.arrow.memory.RootAllocator;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** The exceptions that the Javadoc promises, where they are thrown far from the call. */
class DocumentedRefusalsTest {
  record Row(long id, String name) {}

  private static void refused(Class<? extends Exception> kind, ThrowingCallable... calls) {
    assertThat(calls).allSatisfy(call -> assertThatThrownBy(call).isInstanceOf(kind));
  }

  @Test
  void theBuilderRefusesASettingAtOnce() {
    ArrowbicBuilder builder = Arrowbic.builder();
    refused(
        MappingException.class,
        () -> builder.decimal(77, 0),
        () -> builder.decimal(2, 3),
        () -> builder.timeUnit(ChronoUnit.DAYS));
    refused(ArrowbicException.class, () -> builder.column(Row.class, "nope", options -> options));
    refused(
        IllegalArgumentException.class,
        () -> builder.map(" ", Row.class, String.class, Row::name, name -> new Row(0, name)));
  }

  @Test
  void arraysAndFormatsRefuseAsTheirClassesSay() {
    try (RootAllocator allocator = new RootAllocator()) {
      Arrowbic arrowbic = Arrowbic.builder().allocator(allocator).build();
      Ipc ipc = Ipc.of(arrowbic);
      try (ArrowbicArray<Row> rows = arrowbic.array(List.of(new Row(Long.MAX_VALUE, "a")))) {
        refused(
            IndexOutOfBoundsException.class,
            () -> rows.get(1),
            () -> rows.take(-1),
            () -> rows.slice(0, 2));
        refused(
            MappingException.class,
            () -> rows.column("id").toIntArray(),
            () -> rows.replace("id", List.of("text")));
        refused(
            ArrowbicException.class,
            () -> rows.filter(new boolean[2]),
            () -> rows.column("nope"),
            () -> rows.filter(col("name").plus(1)),
            () -> rows.reshape(Reshape.mapToStruct("id")),
            () -> ipc.fromBytes(new byte[9]));
        refused(
            IllegalArgumentException.class,
            () -> ipc.reader(List.of()),
            () -> ipc.with(WriteOptions.DEFAULTS.withPartitions("name")).toBytes(rows));
        refused(
            IllegalStateException.class,
            () -> arrowbic.array(Tensor.of(Integer.class, new int[1])));
      }
    }
  }
}
