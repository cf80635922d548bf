package io.arrowbic.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.arrowbic.error.ArrowbicException;
import io.arrowbic.parquet.Parquet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoggedTablesTest extends FilesFixture {
  @Test
  void aDeltaTableIsRefusedAndOneOfItsFilesReads() throws IOException {
    Path table = sample("delta-table");
    assertThatThrownBy(() -> Parquet.of(arrowbic).read(table))
        .isInstanceOf(ArrowbicException.class)
        .hasMessageContainingAll("Delta Lake", "single file");
    List<String> entries = tree(table);
    assertThat(json(Parquet.of(arrowbic).read(table.resolve(entries.get(entries.size() - 1)))))
        .isNotEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "_delta_log/0.json, Delta Lake",
    ".hoodie/hoodie.properties, Hudi",
    "_spark_metadata/0, streaming sink",
    "metadata/v1.metadata.json, Iceberg",
    "snapshot/snapshot-1, Paimon",
    "schema/schema-0, Paimon",
    "metadata/00001-5c1f0a77.gz.metadata.json, Iceberg"
  })
  void noDirectoryInOrAroundATableIsReadOrWritten(String log, String kind) throws IOException {
    Path table = directory.resolve("lake/table");
    for (Format format : Format.values()) {
      format.of(arrowbic).write(file(format, "lake/table/data/id=1/rows"), Row.class, rows(1, 2));
    }
    Files.createDirectories(table.resolve(log).getParent());
    Files.createFile(table.resolve(log));
    Path link = Files.createSymbolicLink(directory.resolve("link"), table.resolve("data"));
    List<String> before = tree(directory);

    for (Format format : Format.values()) {
      ItemFiles files =
          format.of(arrowbic).with(WriteOptions.DEFAULTS.withMode(WriteMode.OVERWRITE));
      for (Path path : List.of(table, table.resolve("data/id=1"), table.getParent(), link)) {
        assertThatThrownBy(() -> files.read(path, Row.class)).hasMessageContaining(kind);
        assertThatThrownBy(() -> files.write(path, Row.class, rows(0, 1)))
            .hasMessageContaining(kind);
      }
      assertThatThrownBy(() -> files.write(table.resolve("new/file"), Row.class, rows(0, 1)))
          .hasMessageContaining(kind);
    }
    assertThat(tree(directory)).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource({
    "p=1/delta_0000002_0000002_0000/000000_0, Hive",
    "base_0000005_v0000019/000000_0, Hive",
    "main/t/ducklake-019711dd-6f55-7f41-ab99-6ac7d9de6ef3, DuckLake",
    "ducklake-019711dd-6f55-7f41-ab99-6ac7d9de6ef3-delete, DuckLake"
  })
  void aTableWhoseLogIsInADatabaseIsKnownByItsNames(String stem, String kind) throws IOException {
    ItemFiles files =
        Parquet.of(arrowbic).with(WriteOptions.DEFAULTS.withMode(WriteMode.OVERWRITE));
    Path file = Files.move(written(Format.PARQUET, 1, 1), file(Format.PARQUET, "table/" + stem));

    for (Path path : List.of(directory, file.getParent())) {
      assertThatThrownBy(() -> files.read(path, Row.class)).hasMessageContaining(kind);
      assertThatThrownBy(() -> files.write(path, Row.class, rows(1, 2))).hasMessageContaining(kind);
    }
    assertThat(items(files.read(file, Row.class))).isEqualTo(rows(0, 1));
  }

  @EachFormat
  void anOrdinaryFolderOfMetadataIsNoLog(Format format) throws IOException {
    Files.writeString(
        Files.createDirectory(directory.resolve("metadata")).resolve("token.metadata.json"), "{}");
    format.of(arrowbic).write(directory, Row.class, rows(0, 1));
    assertThat(items(format.of(arrowbic).read(directory, Row.class))).isEqualTo(rows(0, 1));
  }
}
