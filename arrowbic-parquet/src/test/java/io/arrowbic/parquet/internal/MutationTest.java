package io.arrowbic.parquet.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.arrowbic.error.ArrowbicException;
import io.arrowbic.io.Compression;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.junit.jupiter.api.Test;

/** A damaged file ends in a read or a clear error. {@code -Darrowbic.mutations=N} runs longer. */
class MutationTest extends EngineFixture {
  private static final int COUNT = Integer.getInteger("arrowbic.mutations", 80);
  private static final long[] EDGES = {
    0,
    1,
    -1,
    2,
    7,
    255,
    1 << 20,
    1 << 30,
    Integer.MAX_VALUE,
    Integer.MIN_VALUE,
    Long.MAX_VALUE,
    Long.MIN_VALUE
  };

  private final Random random = new Random(7);
  private int refused;

  private void attempt(Path path, int mutation, Consumer<Table> check) {
    try {
      check.accept(read(path));
    } catch (ArrowbicException e) {
      assertThat(e.getMessage()).as("mutation %d", mutation).contains(".\n");
      refused++;
    } catch (RuntimeException e) {
      throw new AssertionError("mutation " + mutation, e);
    }
    assertThat(allocator.getAllocatedMemory()).as("mutation %d", mutation).isZero();
  }

  private void mutateBytes(String what, Path path, long from, long to, Consumer<Table> check)
      throws IOException {
    byte[] original = Files.readAllBytes(path);
    for (int i = 0; i < COUNT; i++) {
      byte[] bytes = original.clone();
      for (int left = 1 + random.nextInt(3); left > 0; left--) {
        int at = (int) random.nextLong(from, to);
        bytes[at] =
            (byte) (random.nextBoolean() ? random.nextInt() : bytes[at] ^ (1 << random.nextInt(8)));
      }
      attempt(Files.write(directory.resolve("mutant"), bytes), i, check);
    }
    report(what);
  }

  private void report(String what) {
    assertThat(refused).isPositive();
    if (System.getProperty("arrowbic.mutations") != null) {
      System.out.printf("%s: %d read, %d refused%n", what, COUNT - refused, refused);
    }
  }

  private static void hasAllRows(Table table) {
    assertThat(table.rows()).hasSize(3);
  }

  @Test
  void footerBytes() throws IOException {
    Path path = writeEveryType(Compression.ZSTD);
    mutateBytes(
        "footer bytes", path, footer(path).start(), Files.size(path), MutationTest::hasAllRows);
  }

  @Test
  void ourPagesAreRefusedOrReadUnchanged() throws IOException {
    Path path = writeEveryType(Compression.ZSTD);
    Table original = read(path);
    mutateBytes(
        "our pages", path, 0, footer(path).start(), table -> assertThat(table).isEqualTo(original));
  }

  @Test
  void pagesWithNoChecksum() throws IOException {
    Path path = resource("every-type.parquet");
    mutateBytes("pages with no checksum", path, 0, footer(path).start(), MutationTest::hasAllRows);
  }

  @Test
  void flatPagesWithNoChecksum() throws IOException {
    Path path = resource("flat.parquet");
    mutateBytes(
        "flat pages with no checksum",
        path,
        0,
        footer(path).start(),
        table -> assertThat(table.rows()).hasSize(40));
  }

  /** Altered bytes seldom parse, so this alters the parsed footer. */
  @Test
  void footerFields() throws IOException {
    Path path = writeEveryType(Compression.NONE);
    for (int i = 0; i < COUNT; i++) {
      attempt(withFooter(path, this::alter), i, MutationTest::hasAllRows);
    }
    report("footer fields");
  }

  private void alter(FileMetaData footer) {
    RowGroup group = footer.getRow_groups().get(0);
    SchemaElement element = any(footer.getSchema());
    ColumnMetaData chunk = any(group.getColumns()).getMeta_data();
    long number = random.nextBoolean() ? EDGES[random.nextInt(EDGES.length)] : random.nextInt(3000);
    switch (random.nextInt(12)) {
      case 0 -> element.setNum_children((int) number);
      case 1 -> element.setType_length((int) number);
      case 2 -> element.setRepetition_type(any(List.of(FieldRepetitionType.values())));
      case 3 -> element.setLogicalType(any(footer.getSchema()).getLogicalType());
      case 4 -> element.setConverted_type(any(List.of(ConvertedType.values()))).unsetLogicalType();
      case 5 -> element.setType(any(List.of(Type.values())));
      case 6 -> chunk.setNum_values(number);
      case 7 -> chunk.setData_page_offset(number);
      case 8 -> chunk.setTotal_compressed_size(number);
      case 9 -> chunk.setCodec(any(List.of(CompressionCodec.values())));
      case 10 ->
          Collections.swap(
              group.getColumns(),
              random.nextInt(group.getColumnsSize()),
              random.nextInt(group.getColumnsSize()));
      default -> footer.setNum_rows(group.setNum_rows(number).getNum_rows());
    }
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
