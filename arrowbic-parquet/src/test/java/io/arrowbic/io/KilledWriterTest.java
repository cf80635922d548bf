package io.arrowbic.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.arrowbic.Arrowbic;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.management.ManagementFactory;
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
      format.of(arrowbic).write(file(format, "file"), Row.class, rows(0, 3));
      format
          .of(arrowbic)
          .write(Files.createDirectory(file(format, "directory")), Row.class, rows(0, 3));
    }
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    // A killed JVM cannot delete the native libraries that it unpacked.
    command.add("-Djava.io.tmpdir=" + Files.createDirectory(directory.resolve("tmp")));
    command.addAll(
        List.of(
            "-cp",
            System.getProperty("java.class.path"),
            getClass().getName(),
            directory.toString()));
    Process writer = new ProcessBuilder(command).redirectErrorStream(true).start();
    try (BufferedReader out = writer.inputReader(UTF_8)) {
      assertThat(out.lines().anyMatch("written"::equals)).isTrue();
    } finally {
      writer.destroyForcibly().waitFor();
    }

    for (Format format : Format.values()) {
      assertThat(items(format.of(arrowbic).read(file(format, "file"), Row.class)))
          .isEqualTo(rows(0, 3));
      assertThat(items(format.of(arrowbic).read(file(format, "directory"), Row.class)))
          .isEqualTo(rows(0, 3));
      assertThat(file(format, "new")).doesNotExist();
    }
  }
}
