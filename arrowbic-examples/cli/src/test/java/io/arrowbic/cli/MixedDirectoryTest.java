package io.arrowbic.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.arrowbic.annotation.Column;
import io.arrowbic.io.ItemFiles;
import io.arrowbic.ipc.Ipc;
import io.arrowbic.parquet.Parquet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class MixedDirectoryTest extends ToolFixture {
  record Whole(long size, @Column(name = "Name") String name, Integer note) {}

  record Fraction(double size, String name, String note) {}

  record Other(String size) {}

  @Test
  void catMergesFilesThatDisagree() throws IOException {
    for (ItemFiles files : List.of(Ipc.of(arrowbic), Parquet.of(arrowbic))) {
      Path table = Files.createTempDirectory(directory, "table");
      files.write(table.resolve("0"), Other.class, List.of());
      files.write(table.resolve("1"), Whole.class, List.of(new Whole(1, "a", null)));
      files.write(table.resolve("2"), Fraction.class, List.of(new Fraction(0.5, "b", "c")));

      assertThat(output("cat", table).replace('"', '\'').lines())
          .containsExactly(
              "{'size':1.0,'Name':'a','note':null}", "{'size':0.5,'Name':'b','note':'c'}");
      assertThat(output("cat", table, "--where", "name=a").lines()).hasSize(1);

      files.write(table.resolve("3"), Whole.class, List.of(new Whole(Long.MAX_VALUE, "d", null)));
      assertThat(run("cat", table).err()).contains("size at row 2 in " + table.resolve("3"));
    }
  }
}
