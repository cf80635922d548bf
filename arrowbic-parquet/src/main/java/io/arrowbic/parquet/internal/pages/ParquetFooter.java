package io.arrowbic.parquet.internal.pages;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.arrowbic.internal.bytes.FileBytes;
import io.arrowbic.internal.bytes.FileRange;
import io.arrowbic.internal.failure.Failures;
import io.arrowbic.internal.ipc.FileKind;
import io.arrowbic.io.Limits;
import io.arrowbic.parquet.internal.schema.ParquetFailures;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;

/**
 * The metadata at the end of a Parquet file.
 *
 * @param start where it starts, and so where the pages end
 * @param indexStart where the first page index starts
 */
public record ParquetFooter(FileMetaData metadata, long start, long indexStart) {
  public static final int MAGIC_BYTES = 4;
  private static final String MAGIC = "PAR1";
  private static final String ENCRYPTED_MAGIC = "PARE";
  private static final int TAIL_BYTES = Integer.BYTES + MAGIC_BYTES;
  private static final int BUFFER_BYTES = 64 << 10;
  private static final int MAX_KEPT_INDEX_BYTES = 8 << 20;

  public static ParquetFooter read(FileBytes channel, Limits limits) throws IOException {
    long size = channel.size();
    long tailStart = Math.max(MAGIC_BYTES, size - TAIL_BYTES);
    byte[] tail = new FileRange(channel, tailStart, size, TAIL_BYTES).readAllBytes();
    boolean whole =
        tail.length == TAIL_BYTES && new String(tail, 4, MAGIC_BYTES, US_ASCII).equals(MAGIC);
    // The start tells what else a file is, which is not worth a request if the end is right.
    if (!whole || !channel.isRemote()) {
      checkHead(
          new FileRange(channel, 0, size, FileKind.HEAD_BYTES).readNBytes(FileKind.HEAD_BYTES));
    }
    if (!whole) {
      throw FileKind.PARQUET.truncated("without its footer");
    }
    long length = Integer.toUnsignedLong(littleEndian(tail).getInt());
    long start = tailStart - length;
    if (start < MAGIC_BYTES) {
      throw ParquetFailures.damaged("its footer claims " + length + " bytes in a file of " + size);
    } else if (length > limits.metadataBytes()) {
      throw Failures.pastLimit(
          "A footer of " + length + " bytes", limits.metadataBytes(), "withMetadataBytes");
    }
    channel.keepTail(start);
    FileMetaData metadata = new FileMetaData();
    Thrift.read(
        metadata,
        new FileRange(channel, start, tailStart, BUFFER_BYTES),
        length,
        () -> "its footer");
    long indexStart = start;
    for (RowGroup group : metadata.getRow_groups()) {
      for (ColumnChunk column : group.getColumns()) {
        long first =
            column.getColumn_index_offset() > 0
                ? column.getColumn_index_offset()
                : column.getOffset_index_offset();
        indexStart = first > 0 ? Math.min(indexStart, first) : indexStart;
      }
    }
    return new ParquetFooter(metadata, start, indexStart);
  }

  /** The page indexes lie together before the footer, so one request gets them all. */
  void keepIndexes(FileBytes file) throws IOException {
    if (start - indexStart <= MAX_KEPT_INDEX_BYTES) {
      file.keepTail(indexStart);
    }
  }

  /** Refuses what does not start as Parquet, from its first {@link FileKind#HEAD_BYTES}. */
  public static void checkHead(byte[] head) {
    FileKind kind = FileKind.of(head);
    if (kind != FileKind.PARQUET) {
      throw kind.refusal("a Parquet file");
    } else if (new String(head, US_ASCII).startsWith(ENCRYPTED_MAGIC)) {
      throw ParquetFailures.encrypted("The Parquet file");
    }
  }

  /** The bytes that open a file. */
  public static byte[] head() {
    return MAGIC.getBytes(US_ASCII);
  }

  /** The bytes that close a file. */
  public static byte[] tail(FileMetaData metadata) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Thrift.write(metadata, out);
    out.write(littleEndian(new byte[TAIL_BYTES]).putInt(out.size()).put(head()).array());
    return out.toByteArray();
  }

  private static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** The key-value pairs, in order. */
  public Map<String, String> pairs() {
    Map<String, String> pairs = new LinkedHashMap<>();
    if (metadata.isSetKey_value_metadata()) {
      for (KeyValue pair : metadata.getKey_value_metadata()) {
        pairs.put(pair.getKey(), Objects.requireNonNullElse(pair.getValue(), ""));
      }
    }
    return pairs;
  }

  /** The number of rows, once it is checked that each row group fits the schema. */
  public long checkedRowCount(int leaves) {
    long rows = 0;
    for (RowGroup group : metadata.getRow_groups()) {
      rows += group.getNum_rows();
      if (group.getNum_rows() < 0 || rows < 0 || (group.getNum_rows() == 0 && hasValues(group))) {
        throw ParquetFailures.damaged("a row group claims " + group.getNum_rows() + " rows");
      } else if (group.getColumnsSize() != leaves) {
        throw ParquetFailures.damaged("a row group does not have the columns of the schema");
      }
    }
    // Early versions of parquet-rs left the total at zero.
    if (metadata.getNum_rows() != rows && metadata.getNum_rows() != 0) {
      throw ParquetFailures.damaged(
          "it claims " + metadata.getNum_rows() + " rows, and its row groups hold " + rows);
    }
    return rows;
  }

  private static boolean hasValues(RowGroup group) {
    return group.getColumns().stream()
        .anyMatch(column -> column.isSetMeta_data() && column.getMeta_data().getNum_values() > 0);
  }
}
