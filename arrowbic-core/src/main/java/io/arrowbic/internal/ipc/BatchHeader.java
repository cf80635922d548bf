package io.arrowbic.internal.ipc;

import com.google.flatbuffers.FlatBufferBuilder;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.column.field.BufferSizes;
import io.arrowbic.internal.column.field.Shape;
import io.arrowbic.internal.failure.Failures;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.arrow.flatbuf.BodyCompression;
import org.apache.arrow.flatbuf.BodyCompressionMethod;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.vector.types.pojo.Field;

/**
 * What a header says of a batch's body.
 *
 * @param nodes the length and the null count of each field, in pairs, parents first
 * @param buffers the offset and the size of each buffer, in pairs
 * @param dataBuffers the number of data buffers of each view field
 * @param codec one of {@code CompressionType}'s constants, or {@link #UNCOMPRESSED}
 * @param unionBitmaps whether unions have a validity buffer, as they had before Arrow 1.0
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record BatchHeader(
    int rows, long[] nodes, long[] buffers, long[] dataBuffers, byte codec, boolean unionBitmaps) {
  static final byte UNCOMPRESSED = -1;

  /** Reads the table, and checks that each buffer lies in the body. */
  static BatchHeader decode(FramedHeader header, RecordBatch batch) {
    return IpcFailures.parsing(
        "a batch header",
        () -> {
          long[] nodes = new long[2 * count(batch, batch.nodesLength())];
          FieldNode node = new FieldNode();
          for (int i = 0; i < nodes.length; i += 2) {
            nodes[i] = length(batch.nodes(node, i / 2).length());
            nodes[i + 1] = node.nullCount();
          }
          long[] buffers = new long[2 * count(batch, batch.buffersLength())];
          Buffer buffer = new Buffer();
          for (int i = 0; i < buffers.length; i += 2) {
            long size = batch.buffers(buffer, i / 2).length();
            long offset = size == 0 ? 0 : buffer.offset();
            if ((offset | size) < 0 || offset % 8 != 0 || size > header.bodyLength() - offset) {
              throw IpcFailures.damaged("a buffer is misaligned or lies outside its message");
            }
            buffers[i] = offset;
            buffers[i + 1] = size;
          }
          long[] dataBuffers = new long[count(batch, batch.variadicBufferCountsLength())];
          for (int i = 0; i < dataBuffers.length; i++) {
            dataBuffers[i] = batch.variadicBufferCounts(i);
          }
          return new BatchHeader(
              length(batch.length()),
              nodes,
              buffers,
              dataBuffers,
              codec(header, batch),
              header.version() < MetadataVersion.V5);
        });
  }

  /** The header of a batch that has only some of these columns, over the same body. */
  BatchHeader select(List<Field> columns, BitSet kept) {
    long[][] lists = {nodes, buffers, dataBuffers};
    LongStream.Builder[] parts = {LongStream.builder(), LongStream.builder(), LongStream.builder()};
    int[] at = new int[lists.length];
    for (int column = 0; column < columns.size(); column++) {
      int[] start = at.clone();
      pass(columns.get(column), at);
      for (int list = 0; list < lists.length && kept.get(column); list++) {
        Arrays.stream(lists[list], start[list], at[list]).forEach(parts[list]);
      }
    }
    if (at[0] != nodes.length || at[1] != buffers.length) {
      throw mismatch();
    }
    return new BatchHeader(
        rows,
        parts[0].build().toArray(),
        parts[1].build().toArray(),
        parts[2].build().toArray(),
        codec,
        unionBitmaps);
  }

  /** Moves a position in each of the three lists past a column. */
  private void pass(Field field, int[] at) {
    Shape shape = Shape.of(field);
    long data =
        shape != Shape.BYTES_VIEW ? 0 : at[2] < dataBuffers.length ? dataBuffers[at[2]++] : -1;
    if (data < 0 || data > buffers.length) {
      throw mismatch();
    }
    boolean bitmap = shape.hasBitmap() || (unionBitmaps && shape == Shape.UNION);
    at[0] += 2;
    at[1] += 2 * (BufferSizes.count(field) + (int) data + (bitmap ? 1 : 0));
    if (at[0] > nodes.length || at[1] > buffers.length) {
      throw mismatch();
    }
    for (int i = 0; shape != Shape.DICTIONARY && i < field.getChildren().size(); i++) {
      pass(field.getChildren().get(i), at);
    }
  }

  static ArrowbicException mismatch() {
    return IpcFailures.damaged("a batch does not have the columns and buffers of its schema");
  }

  /** Writes the table, and returns its offset. */
  int encode(FlatBufferBuilder builder) {
    RecordBatch.startNodesVector(builder, nodes.length / 2);
    for (int i = nodes.length - 2; i >= 0; i -= 2) {
      FieldNode.createFieldNode(builder, nodes[i], nodes[i + 1]);
    }
    int nodeVector = builder.endVector();
    RecordBatch.startBuffersVector(builder, buffers.length / 2);
    for (int i = buffers.length - 2; i >= 0; i -= 2) {
      Buffer.createBuffer(builder, buffers[i], buffers[i + 1]);
    }
    int bufferVector = builder.endVector();
    return RecordBatch.createRecordBatch(
        builder,
        rows,
        nodeVector,
        bufferVector,
        codec == UNCOMPRESSED
            ? 0
            : BodyCompression.createBodyCompression(builder, codec, BodyCompressionMethod.BUFFER),
        dataBuffers.length == 0
            ? 0
            : RecordBatch.createVariadicBufferCountsVector(builder, dataBuffers));
  }

  private static int count(RecordBatch batch, int declared) {
    if (declared < 0 || declared > batch.getByteBuffer().limit() / Long.BYTES) {
      throw IpcFailures.damaged("a batch header lists more than it holds");
    }
    return declared;
  }

  private static int length(long declared) {
    if (declared < 0) {
      throw IpcFailures.damaged("a batch has a negative length");
    }
    if (declared > Integer.MAX_VALUE) {
      throw Failures.of(
          "A batch declares "
              + declared
              + " values in a column, and at most 2,147,483,647 can be read",
          "If the input is sound, write it in smaller batches.");
    }
    return (int) declared;
  }

  private static byte codec(FramedHeader header, RecordBatch batch) {
    BodyCompression compression = batch.compression();
    if (compression == null) {
      return header.version() < MetadataVersion.V5 ? experimentalCodec(header) : UNCOMPRESSED;
    }
    if (compression.method() != BodyCompressionMethod.BUFFER
        || (compression.codec() != CompressionType.LZ4_FRAME
            && compression.codec() != CompressionType.ZSTD)) {
      throw IpcFailures.damaged("a batch is compressed with neither LZ4 nor zstd");
    }
    return compression.codec();
  }

  /** Feather files of Arrow 0.17 name their codec in the message's metadata. */
  private static byte experimentalCodec(FramedHeader header) {
    for (int i = 0; i < header.message().customMetadataLength(); i++) {
      var entry = header.message().customMetadata(i);
      if ("ARROW:experimental_compression".equals(entry.key())) {
        return "zstd".equalsIgnoreCase(entry.value())
            ? CompressionType.ZSTD
            : CompressionType.LZ4_FRAME;
      }
    }
    return UNCOMPRESSED;
  }
}
