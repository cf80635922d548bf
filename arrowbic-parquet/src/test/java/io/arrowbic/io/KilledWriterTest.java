package io.arrowbic.io;

import static org.assertj.core.api.Assertions.assertThat;

import io.arrowbic.Arrowbic;
import io.arrowbic.testing.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class KilledWriterTest extends FilesFixture {
  /** Writes some batches over each path, says so, and waits to be killed. */
  public static void main(String[] args) throws IOException {
    List<ItemWriter<Row>> writers = new ArrayList<>();
    WriteOptions options = WriteOptions.DEFAULTS.withMode(WriteMode.OVERWRITE);
    for (Format format : Format.values()) {
      for (String stem : List.of("file", "directory", "new")) {
        Path path = Path.of(args[0], format.name(stem));
        writers.add(format.of(Arrowbic.create()).with(options).writer(path, Row.class));
      }
    }
    writers.forEach(writer -> writer.writeAll(rows(0, 70_000)));
    System.out.println("written");
    System.in.read();
    writers.forEach(ItemWriter::abort);
  }

  @Test
  @Timeout(120)
  void aKilledProcessLeavesTheOldData() throws Exception {
    for (Format format : Format.values()) {
      format.of(arrowbic).write(file(format, "data/file"), Row.class, rows(0, 3));
      format
          .of(arrowbic)
          .write(Files.createDirectory(file(format, "data/directory")), Row.class, rows(0, 3));
    }
    Process writer =
        Jvm.start(getClass(), directory.resolve("tmp"), List.of(), directory.resolve("data"));
    try {
      Jvm.await(writer, "written");
    } finally {
      writer.destroyForcibly().waitFor();
    }

    for (Format format : Format.values()) {
      assertThat(items(format.of(arrowbic).read(file(format, "data/file"), Row.class)))
          .isEqualTo(rows(0, 3));
      assertThat(items(format.of(arrowbic).read(file(format, "data/directory"), Row.class)))
          .isEqualTo(rows(0, 3));
      assertThat(file(format, "data/new")).doesNotExist();
    }
  }
}
