package io.arrowbic.parquet.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.io.Compression;
import io.arrowbic.io.Limits;
import io.arrowbic.io.ReadOptions;
import io.arrowbic.parquet.internal.pages.ParquetFooter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.ColumnCryptoMetaData;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.EncryptionWithFooterKey;
import org.apache.parquet.format.FileMetaData;
import org.junit.jupiter.api.Test;

class DamagedFileTest extends EngineFixture {
  private void assertRefused(Path path, String... words) {
    assertThatThrownBy(() -> read(path))
        .isInstanceOf(ArrowbicException.class)
        .hasMessageContainingAll(words);
  }

  private Path numbers() throws IOException {
    return writeNumbers(Fields.nullable("n", INT64), 1L, 2L, 3L);
  }

  @Test
  void otherFilesAreToldWhatTheyAre() throws IOException {
    assertRefused(Files.write(file(), new byte[0]), "empty");
    assertRefused(Files.writeString(file(), "a,b\n1,2\n"), "CSV");
    assertRefused(resource("every-type.arrows"), "IPC");
    assertRefused(Files.writeString(file(), "PARE\0\0\0\0\0\0PARE"), "encrypted");
  }

  @Test
  void aFileCutAtAnyByteIsRefused() throws IOException {
    byte[] whole = Files.readAllBytes(numbers());
    for (int length = 1; length < whole.length; length++) {
      assertRefused(Files.write(file(), Arrays.copyOf(whole, length)), "truncated");
    }
  }

  @Test
  void anEncryptedColumnIsNamed() throws IOException {
    ColumnCryptoMetaData key =
        ColumnCryptoMetaData.ENCRYPTION_WITH_FOOTER_KEY(new EncryptionWithFooterKey());
    assertRefused(
        withFooter(
            numbers(),
            footer -> footer.getRow_groups().get(0).getColumns().get(0).setCrypto_metadata(key)),
        "\"n\" is encrypted");
  }

  @Test
  void rowCountsThatDisagreeNeverGiveAShortResult() throws IOException {
    assertRefused(withFooter(numbers(), footer -> footer.setNum_rows(4)), "claims 4 rows");
    assertRefused(withFooter(numbers(), footer -> claim(footer, 2)), "3 values for 2 rows");
    assertRefused(
        withFooter(resource("large-group.parquet"), footer -> claim(footer, 89_999)),
        "90000 values");
    record Lists(List<Integer> list) {}
    parquet.write(file(), Lists.class, List.of(new Lists(List.of(1, 2)), new Lists(List.of(3))));
    assertRefused(withFooter(file(), footer -> claim(footer, 1)), "damaged");
    assertRefused(withFooter(file(), footer -> claim(footer, 3)), "damaged");
  }

  private static void claim(FileMetaData footer, long rows) {
    footer.setNum_rows(rows).getRow_groups().get(0).setNum_rows(rows);
  }

  @Test
  void aColumnThatHasLostAPageDoesNotTakeOneOfTheNextColumn() throws IOException {
    record Pair(int first, int second) {}
    parquet.write(file(), Pair.class, List.of(new Pair(1, 2), new Pair(3, 4), new Pair(5, 6)));
    byte[] bytes = Files.readAllBytes(file());
    // No checksum covers a header. Its second byte is the type, and this is an index page.
    bytes[(int) chunk(footer(file()).metadata(), 0).getData_page_offset() + 1] = 2;

    assertRefused(Files.write(file(), bytes), "first", "fewer values");
  }

  @Test
  void theQuirksOfEarlyWritersAreAccepted() throws IOException {
    Path quirky =
        withFooter(
            numbers(),
            footer -> {
              ColumnMetaData chunk = chunk(footer.setNum_rows(0), 0);
              chunk
                  .setDictionary_page_offset(0)
                  .setTotal_compressed_size(chunk.getTotal_compressed_size() - 15);
            });
    assertThat(read(quirky)).isEqualTo(read(file()));
  }

  @Test
  void aColumnThatCannotBeDecodedIsNamed() throws IOException {
    assertRefused(
        withFooter(
            writeEveryType(Compression.ZSTD),
            footer -> chunk(footer, 4).setCodec(CompressionCodec.GZIP)),
        "\"c4\" cannot be decoded");
  }

  @Test
  void eachLimitIsNamed() throws IOException {
    Path path = writeEveryType(Compression.ZSTD);
    Map.of(
            "withDepth", Limits.DEFAULTS.withDepth(1),
            "withColumns", Limits.DEFAULTS.withColumns(40),
            "withMetadataBytes", Limits.DEFAULTS.withMetadataBytes(1000),
            "withMessageBytes", Limits.DEFAULTS.withMessageBytes(10))
        .forEach(
            (setting, limits) ->
                assertThatThrownBy(
                        () -> parquet.with(ReadOptions.DEFAULTS.withLimits(limits)).read(path))
                    .isInstanceOf(ArrowbicException.class)
                    .hasMessageContaining(setting));
  }

  @Test
  void aFooterOfEndlesslyNestedStructuresIsRefused() throws IOException {
    byte[] nested = new byte[1 << 20];
    Arrays.fill(nested, (byte) 0x1c);
    nested[0] = (byte) 0xfc;
    ByteBuffer bytes = ByteBuffer.allocate(nested.length + 12).order(ByteOrder.LITTLE_ENDIAN);
    bytes.put(ParquetFooter.head()).put(nested).putInt(nested.length).put(ParquetFooter.head());
    assertRefused(Files.write(file(), bytes.array()), "footer is malformed");
  }
}
