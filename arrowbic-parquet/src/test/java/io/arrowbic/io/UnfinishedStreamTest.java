package io.arrowbic.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.arrowbic.ipc.Ipc;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.stream.IntStream;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Arrow Java stands for the readers that need no end marker. .ci/checks/streams has others. */
class UnfinishedStreamTest extends FilesFixture {
  enum Side {
    BUY,
    SELL
  }

  record Order(int id, Side side) {}

  private final Ipc ipc = Ipc.of(arrowbic);
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 64_000})
  void aStreamIsWholeOnlyOnceItIsCommitted(int count) throws IOException {
    try (ItemWriter<Order> writer = ipc.writer(out, Order.class)) {
      IntStream.range(0, count).forEach(i -> writer.write(new Order(i, Side.BUY)));
      writer.flush();
      // This is what a killed or forgotten writer leaves.
      checkRefused();
      writer.commit();
    }
    assertThat(rowsInArrowJava()).isEqualTo(count);
  }

  @Test
  void anAbortedStreamIsRefusedAndTheAbortWritesNothing() {
    try (ItemWriter<Row> writer = ipc.writer(out, Row.class)) {
      writer.writeAll(rows(0, 64_000));
      int size = out.size();
      writer.abort();
      assertThat(out.size()).isEqualTo(size);
    }
    checkRefused();
  }

  @Test
  void aStreamWhoseItemsFailIsRefused() {
    Iterable<Row> failing =
        () -> IntStream.range(0, 70_000).mapToObj(i -> new Row(1 / (65_000 - i), "")).iterator();
    assertThatThrownBy(() -> ipc.write(out, Row.class, failing))
        .isInstanceOf(ArithmeticException.class);
    checkRefused();
  }

  @Test
  void aStreamThatHasFailedIsNotTouchedAgain() {
    int[] failures = {0};
    OutputStream broken =
        new OutputStream() {
          private int room = 1000;

          @Override
          public void write(int value) throws IOException {
            if (room-- <= 0) {
              failures[0]++;
              throw new IOException("Broken pipe");
            }
          }
        };
    assertThatThrownBy(() -> ipc.write(broken, Row.class, rows(0, 64_000)))
        .hasMessageContaining("Broken pipe")
        .hasNoSuppressedExceptions();
    assertThat(failures).containsExactly(1);
  }

  private void checkRefused() {
    assertThatThrownBy(this::rowsInArrowJava).isInstanceOf(Exception.class);
    assertThatThrownBy(() -> ipc.fromBytes(out.toByteArray()))
        .hasMessageContaining("before its end marker");
  }

  private int rowsInArrowJava() throws IOException {
    try (ArrowStreamReader reader =
        new ArrowStreamReader(new ByteArrayInputStream(out.toByteArray()), allocator)) {
      int rows = 0;
      while (reader.loadNextBatch()) {
        rows += reader.getVectorSchemaRoot().getRowCount();
      }
      return rows;
    }
  }
}
