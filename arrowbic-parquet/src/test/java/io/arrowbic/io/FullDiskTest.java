package io.arrowbic.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.arrowbic.Arrowbic;
import io.arrowbic.internal.bytes.Spool;
import io.arrowbic.internal.failure.Failures;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import org.apache.arrow.memory.AllocationListener;
import org.apache.arrow.memory.BufferAllocator;
import org.junit.jupiter.api.Test;

/** A message speaks of space only if the system did. */
class FullDiskTest extends FilesFixture {
  private static final String FULL = "No space left on device";

  @EachFormat
  void aStreamIsFullOnlyIfItSaysSo(Format format) {
    ItemFiles files = format.of(arrowbic);
    assertThatThrownBy(() -> files.write(failing(FULL), Row.class, rows(0, 9)))
        .hasMessageContainingAll(FULL, "Make more free space");
    assertThatThrownBy(() -> files.write(failing("Connection reset"), Row.class, rows(0, 9)))
        .hasMessageContaining("Connection reset")
        .hasMessageNotContaining("space");
  }

  @Test
  void soIsAFile() {
    assertThat(Failures.named("write", "a", new FileSystemException("a", null, FULL)))
        .hasMessageContaining("Make more free space");
    assertThat(Failures.named("write", "a", new IOException("the store is down")))
        .hasMessageContaining("the store is down")
        .hasMessageNotContaining("space");
  }

  @Test
  void soIsATemporaryFile() {
    assertThat(Spool.unwritable(directory, new IOException("Disk quota exceeded")))
        .hasMessageContaining("Free some space");
    assertThat(Spool.unwritable(directory, new AccessDeniedException("a")))
        .hasMessageContaining("AccessDenied")
        .hasMessageNotContaining("space");
  }

  @Test
  void aFaultOfTheEncoderIsNoneOfTheDisk() {
    AllocationListener refusing =
        new AllocationListener() {
          @Override
          public void onChildAdded(BufferAllocator parent, BufferAllocator child) {
            child.close();
            throw new IllegalStateException("no children");
          }
        };
    try (BufferAllocator odd = allocator.newChildAllocator("odd", refusing, 0, Long.MAX_VALUE)) {
      ItemFiles files = Format.PARQUET.of(Arrowbic.builder().allocator(odd).build());
      assertThatThrownBy(() -> files.write(directory.resolve("a"), Row.class, rows(0, 9)))
          .hasMessageContaining("cannot be encoded as Parquet: no children")
          .hasMessageNotContainingAny("space", "temporary file");
    }
  }

  private static OutputStream failing(String reason) {
    return new OutputStream() {
      @Override
      public void write(int value) throws IOException {
        throw new IOException(reason);
      }
    };
  }
}
