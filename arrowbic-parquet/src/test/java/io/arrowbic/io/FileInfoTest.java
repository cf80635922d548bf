package io.arrowbic.io;

import static io.arrowbic.internal.column.field.Fields.nullable;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import io.arrowbic.annotation.Column;
import io.arrowbic.error.ArrowbicException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class FileInfoTest extends FilesFixture {
  private static final WriteOptions SMALL_BATCHES =
      WriteOptions.DEFAULTS.withBatchRows(4).withMetadata(Map.of("by", "us"));

  record Reading(
      short level,
      float ratio,
      @Column(precision = 9, scale = 2) BigDecimal price,
      Instant time,
      LocalDate day,
      UUID key,
      Row row) {}

  private static void assertAgreesWithARead(ItemFiles files, Path path) {
    FileInfo info = files.info(path);
    try (ItemReader<Object> reader = files.reader(path)) {
      assertThat(info.field()).isEqualTo(reader.field());
      assertThat(info.schema().getCustomMetadata()).isEqualTo(reader.metadata());
      assertThat(info.rows()).isEqualTo(reader.stream().count());
    }
  }

  @EachFormat
  void aFileTellsItsRowsSizeSchemaAndMetadata(Format format) throws IOException {
    Path path = file(format, "rows");
    format.of(arrowbic).with(SMALL_BATCHES).write(path, Row.class, rows(0, 10));

    FileInfo info = format.of(arrowbic).info(path);

    assertThat(info.files())
        .extracting(FileInfo.DataFile::path, FileInfo.DataFile::bytes, FileInfo.DataFile::rows)
        .containsExactly(tuple(path, Files.size(path), 10L));
    assertThat(info.files().get(0).rowGroups().stream().map(FileInfo.RowGroup::rows))
        .isEqualTo(format == Format.IPC ? List.of() : List.of(4L, 4L, 2L));
    assertThat(info.schema().getFields()).isEqualTo(arrowbic.schema(Row.class).getFields());
    assertThat(info.metadata()).isEqualTo(Map.of("by", "us"));
  }

  @Test
  void aColumnTellsItsCodecNullsAndTypedBounds() {
    Path path = directory.resolve("readings.parquet");
    Instant time = Instant.parse("2024-03-05T07:08:09.123456Z");
    LocalDate day = LocalDate.of(1960, 3, 5);
    UUID key = new UUID(-1, 2);
    BigDecimal price = new BigDecimal("-4.50");
    ItemFiles files = Format.PARQUET.of(arrowbic);
    files.write(
        path,
        Reading.class,
        List.of(
            new Reading((short) -3, 0.1f, price, time, day, key, new Row(1, "å")),
            new Reading((short) 7, 2f, null, time, day, key, null)));

    List<FileInfo.Column> columns = files.info(path).files().get(0).rowGroups().get(0).columns();

    assertThat(columns)
        .extracting(
            column -> String.join(".", column.path()),
            column -> column.nulls().orElse(-1),
            column -> column.min().orElse(null),
            column -> column.max().orElse(null))
        .containsExactly(
            tuple("level", 0L, (short) -3, (short) 7),
            tuple("ratio", 0L, 0.1f, 2f),
            tuple("price", 1L, price, price),
            tuple("time", 0L, time, time),
            tuple("day", 0L, day, day),
            tuple("key", 0L, key, key),
            tuple("row.id", 1L, 1, 1),
            tuple("row.name", 1L, "å", "å"));
    assertThat(columns)
        .allMatch(column -> column.codec().equals("ZSTD") && !column.encodings().isEmpty())
        .allMatch(column -> column.storedBytes() > 0 && column.uncompressedBytes() > 0);
  }

  @EachFormat
  void aDirectoryOnAnyFileSystemAgreesWithARead(Format format) throws IOException {
    ItemFiles files = format.of(arrowbic).with(SMALL_BATCHES.withPartitions("name"));
    try (FileSystem memory = Jimfs.newFileSystem(Configuration.unix());
        FileSystem zip =
            FileSystems.newFileSystem(directory.resolve("a.zip"), Map.of("create", "true"))) {
      for (Path path : List.of(directory.resolve("d"), memory.getPath("/d"), zip.getPath("/d"))) {
        files.write(path, Row.class, rows(0, 3));

        assertThat(files.info(path).files()).hasSize(3);
        assertAgreesWithARead(files, path);
      }
    }
  }

  @Test
  void streamsAndOtherToolsFilesAgreeWithARead() {
    Path stream = directory.resolve("rows.arrows");
    Format.IPC.of(arrowbic).with(SMALL_BATCHES).write(stream, Row.class, rows(0, 10));

    assertAgreesWithARead(Format.IPC.of(arrowbic), stream);
    for (String name :
        List.of("pandas-range-index.parquet", "pandas-two-widths", "partition-null")) {
      assertAgreesWithARead(Format.PARQUET.of(arrowbic), sample(name));
    }
  }

  @EachFormat
  void rowsAreCountedEvenWhereThereIsNoSchema(Format format) throws IOException {
    ItemFiles files = format.of(arrowbic);
    assertThat(files.info(directory).rows()).isZero();
    assertThatThrownBy(files.info(directory)::schema).hasMessageContaining("is empty");

    foreign(format, "a", List.of(nullable("x", INT32)), Map.of("x", 1));
    foreign(format, "b", List.of(nullable("x", TEXT)), Map.of("x", "b"));

    assertThat(files.info(directory).rows()).isEqualTo(2);
    assertThatThrownBy(files.info(directory)::field).isInstanceOf(ArrowbicException.class);
  }

  @EachFormat
  void noValueIsDecoded(Format format) throws IOException {
    Path path = file(format, "rows");
    ItemFiles files =
        format.of(arrowbic).with(WriteOptions.DEFAULTS.withCompression(Compression.NONE));
    files.write(path, Row.class, rows(0, 10));
    byte[] bytes = Files.readAllBytes(path);
    byte[] value = "row 5".getBytes(UTF_8);
    for (int i = 0; i + value.length < bytes.length; i++) {
      if (Arrays.equals(bytes, i, i + value.length, value, 0, value.length)) {
        bytes[i] = (byte) 0xff;
      }
    }
    Files.write(path, bytes);

    assertThatThrownBy(() -> items(files.read(path))).isInstanceOf(ArrowbicException.class);
    assertThat(files.info(path).rows()).isEqualTo(10);
  }

  @EachFormat
  void aFileThatIsCutOrMissingIsNamed(Format format) throws IOException {
    Path path = file(format, "cut");
    ItemFiles files = format.of(arrowbic);
    assertThatThrownBy(() -> files.info(path)).hasMessageContaining("no such file");

    files.write(path, Row.class, rows(0, 10));
    Files.write(path, Arrays.copyOf(Files.readAllBytes(path), (int) Files.size(path) / 2));

    assertThatThrownBy(() -> files.info(directory))
        .isInstanceOf(ArrowbicException.class)
        .hasMessageContaining(path.toString());
  }
}
