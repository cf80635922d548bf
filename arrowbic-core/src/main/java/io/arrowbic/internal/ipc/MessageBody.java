package io.arrowbic.internal.ipc;

import com.github.luben.zstd.Zstd;
import io.arrowbic.codec.Chunk;
import io.arrowbic.internal.column.chunk.ChunkValidator;
import io.arrowbic.internal.column.field.BufferSizes;
import io.arrowbic.internal.column.field.Shape;
import io.arrowbic.internal.failure.Failures;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * The body of a message to write. It borrows the buffers of chunks, and cuts children and buffers
 * that are longer than their rows need: other readers refuse those.
 */
final class MessageBody implements AutoCloseable {
  /** Deals with the dictionary of a column. */
  interface Encoding {
    /** Returns a new reference to the indices to write. */
    Chunk indices(int id, Field field, Chunk column);
  }

  private record Part(ArrowBuf buffer, long size) {}

  /** A stream's builder would take longer than a small batch does. */
  private static final class Longs {
    private long[] values = new long[32];
    private int count;

    Longs add(long value) {
      values = count < values.length ? values : Arrays.copyOf(values, 2 * count);
      values[count++] = value;
      return this;
    }

    long[] toArray() {
      return Arrays.copyOf(values, count);
    }
  }

  private final BufferAllocator allocator;
  private final Encoding encoding;
  private final Longs nodes = new Longs();
  private final Longs dataBuffers = new Longs();
  private final List<Part> parts = new ArrayList<>();
  private final List<Chunk> held = new ArrayList<>();
  private @Nullable ArrowBuf compressed;
  private int nextDictionary;

  /** Dictionaries are numbered as {@link SchemaWriter} does it, from {@code firstDictionary}. */
  MessageBody(BufferAllocator allocator, int firstDictionary, Encoding encoding) {
    this.allocator = allocator;
    this.nextDictionary = firstDictionary;
    this.encoding = encoding;
  }

  /** Adds the first {@code rows} of a column. */
  void add(Field field, Chunk column, int rows) {
    Shape shape = Shape.of(field);
    Chunk chunk = column;
    if (shape == Shape.DICTIONARY) {
      chunk = encoding.indices(nextDictionary, field, column);
      held.add(chunk);
      nextDictionary += dictionaryCount(field);
    }
    addNode(shape, chunk, rows);
    List<ArrowBuf> buffers = chunk.buffers();
    for (int i = 0; i < buffers.size(); i++) {
      long size = BufferSizes.of(field, i, rows);
      if (size < 0) {
        size = shape == Shape.BYTES ? lastOffset(field, chunk, rows) : buffers.get(i).writerIndex();
      }
      parts.add(new Part(buffers.get(i), size));
    }
    if (shape == Shape.BYTES_VIEW) {
      dataBuffers.add(buffers.size() - 1L);
    }
    for (int i = 0; i < chunk.children().size(); i++) {
      Chunk child = chunk.children().get(i);
      int needed =
          switch (shape) {
            case STRUCT -> rows;
            case LIST -> (int) lastOffset(field, chunk, rows);
            case FIXED_LIST -> rows * Shape.width(field);
            case UNION -> buffers.size() == 1 ? rows : child.length();
            case RUN_END -> chunk.children().get(0).length();
            default -> child.length();
          };
      add(field.getChildren().get(i), child, needed);
    }
  }

  private void addNode(Shape shape, Chunk chunk, int rows) {
    ArrowBuf validity = chunk.validity();
    int nulls = Math.min(rows, chunk.nullCount());
    if (validity != null && rows < chunk.length()) {
      nulls = ChunkValidator.countNulls(validity, rows);
    }
    nodes.add(rows).add(nulls);
    if (shape.hasBitmap()) {
      parts.add(
          validity == null || nulls == 0
              ? new Part(allocator.getEmpty(), 0)
              : new Part(validity, BufferSizes.bitmap(rows)));
    }
  }

  private static long lastOffset(Field field, Chunk chunk, int rows) {
    ArrowBuf offsets = chunk.buffers().get(0);
    return Shape.width(field) == 4 ? offsets.getInt(4L * rows) : offsets.getLong(8L * rows);
  }

  private static int dictionaryCount(Field field) {
    return (field.getDictionary() == null ? 0 : 1)
        + field.getChildren().stream().mapToInt(MessageBody::dictionaryCount).sum();
  }

  /** Replaces each buffer with its size and a zstd frame that has a checksum. */
  void compress(int level) {
    long room = parts.stream().mapToLong(p -> Long.BYTES + Zstd.compressBound(p.size())).sum();
    ArrowBuf target = Allocations.buffer(allocator, room);
    compressed = target;
    long at = 0;
    for (int i = 0; i < parts.size(); i++) {
      Part part = parts.get(i);
      if (part.size() == 0) {
        continue;
      }
      target.setLong(at, part.size());
      long size =
          Zstd.compressUnsafe(
              target.memoryAddress() + at + Long.BYTES,
              room - at - Long.BYTES,
              part.buffer().slice(0, part.size()).memoryAddress(),
              part.size(),
              level,
              true);
      if (Zstd.isError(size)) {
        throw Failures.of(
            "zstd failed: " + Zstd.getErrorName(size), "Choose a lower compression level.");
      }
      parts.set(i, new Part(target.slice(at, Long.BYTES + size), Long.BYTES + size));
      at += Long.BYTES + size;
    }
  }

  /** Describes the body, once all columns are added. */
  BatchHeader header(int rows) {
    long[] places = new long[2 * parts.size()];
    long offset = 0;
    for (int i = 0; i < parts.size(); i++) {
      places[2 * i] = offset;
      places[2 * i + 1] = parts.get(i).size();
      offset += FramedHeader.padded(parts.get(i).size());
    }
    return new BatchHeader(
        rows,
        nodes.toArray(),
        places,
        dataBuffers.toArray(),
        compressed == null ? BatchHeader.UNCOMPRESSED : CompressionType.ZSTD,
        false);
  }

  long size() {
    long size = 0;
    for (Part part : parts) {
      size += FramedHeader.padded(part.size());
    }
    return size;
  }

  void writeTo(ByteOutput out) {
    for (Part part : parts) {
      out.write(part.buffer(), part.size());
      out.pad();
    }
  }

  @Override
  public void close() {
    held.forEach(Chunk::close);
    if (compressed != null) {
      compressed.close();
    }
  }
}
