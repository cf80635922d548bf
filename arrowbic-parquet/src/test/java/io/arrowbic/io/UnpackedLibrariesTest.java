package io.arrowbic.io;

import static org.assertj.core.api.Assertions.assertThat;

import io.arrowbic.Arrowbic;
import io.arrowbic.testing.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(300)
@EnabledOnOs(OS.LINUX)
class UnpackedLibrariesTest extends FilesFixture {
  public static void main(String[] args) throws IOException {
    ItemFiles files =
        Format.PARQUET
            .of(Arrowbic.create())
            .with(WriteOptions.DEFAULTS.withCompression(Compression.valueOf(args[0])));
    files.write(Path.of(args[1]), Row.class, rows(0, 100));
    assertThat(items(files.read(Path.of(args[1]), Row.class))).isEqualTo(rows(0, 100));
    System.out.println("done");
    System.exit(System.in.read());
  }

  @ParameterizedTest
  @EnumSource(names = {"ZSTD", "SNAPPY"})
  void aKilledJvmLeavesOnlyTheCopiesOfOtherProcesses(Compression compression) throws Exception {
    Path temporary = Files.createDirectory(directory.resolve("tmp with space"));
    Files.createFile(temporary.resolve("jnilib-1.tmp"));
    Process process =
        Jvm.start(getClass(), temporary, List.of(), compression, directory.resolve("rows"));
    try {
      Jvm.await(process, "done");
    } finally {
      process.destroyForcibly().waitFor();
    }
    assertThat(tree(temporary)).containsExactly("jnilib-1.tmp");
  }
}
