package io.arrowbic.internal.ipc;

import io.arrowbic.codec.Chunk;
import io.arrowbic.internal.column.chunk.ChunkValidator;
import io.arrowbic.internal.column.field.BufferSizes;
import io.arrowbic.internal.column.field.Shape;
import io.arrowbic.internal.util.Printable;
import io.arrowbic.io.Limits;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Turns the body of a message into validated chunks, which are views of one allocation. */
final class BatchLoader {
  private final Limits limits;
  private final BufferAllocator allocator;
  private final Decompressor decompressor;

  BatchLoader(Limits limits, BufferAllocator allocator) {
    this.limits = limits;
    this.allocator = allocator;
    this.decompressor = new Decompressor(limits, allocator);
  }

  /** A chunk for each field, which the caller closes. The caller also keeps {@code body}. */
  List<Chunk> load(
      List<Field> fields,
      BatchHeader header,
      ArrowBuf body,
      Dictionaries dictionaries,
      long firstRow) {
    if (header.codec() == BatchHeader.UNCOMPRESSED) {
      // Buffers may overlap, so the body's size alone does not bound the work on them.
      long total = 0;
      for (int i = 1; i < header.buffers().length; i += 2) {
        total += header.buffers()[i];
        IpcFailures.checkMessageSize(total, limits);
      }
      return new Walk(header, header.buffers(), body, dictionaries).columns(fields, firstRow);
    }
    long[] places = new long[header.buffers().length];
    try (ArrowBuf plain = decompressor.decompress(header, body, places)) {
      return new Walk(header, places, plain, dictionaries).columns(fields, firstRow);
    }
  }

  /** One pass over the nodes and buffers, in the order in which the format flattens them. */
  private final class Walk {
    private final BatchHeader header;
    private final long[] places;
    private final ArrowBuf body;
    private final Dictionaries dictionaries;
    private int node;
    private int buffer;
    private int view;

    Walk(BatchHeader header, long[] places, ArrowBuf body, Dictionaries dictionaries) {
      this.header = header;
      this.places = places;
      this.body = body;
      this.dictionaries = dictionaries;
    }

    List<Chunk> columns(List<Field> fields, long firstRow) {
      List<Chunk> columns = new ArrayList<>(fields.size());
      try {
        for (Field field : fields) {
          Chunk column = chunk(field);
          columns.add(column);
          if (column.length() != header.rows()) {
            throw IpcFailures.damaged(
                "column %s has %d rows in a batch of %d"
                    .formatted(Printable.value(field.getName()), column.length(), header.rows()));
          }
          ChunkValidator.checkColumn(field, column, firstRow);
        }
        if (node != header.nodes().length || buffer != places.length) {
          throw BatchHeader.mismatch();
        }
        return columns;
      } catch (Throwable e) {
        columns.forEach(Chunk::close);
        throw e;
      }
    }

    private Chunk chunk(Field field) {
      if (node == header.nodes().length) {
        throw BatchHeader.mismatch();
      }
      int rows = (int) header.nodes()[node++];
      long declaredNulls = header.nodes()[node++];
      Shape shape = Shape.of(field);
      if (shape == Shape.NULL) {
        return new Chunk(rows, rows, null, List.of(), List.of(), null);
      }
      if (declaredNulls < 0 || declaredNulls > rows) {
        throw IpcFailures.damaged(
            "column " + Printable.value(field.getName()) + " has an impossible null count");
      }
      int nulls = (int) declaredNulls;
      ArrowBuf validity = validity(shape, rows, nulls);
      List<ArrowBuf> buffers = new ArrayList<>(2);
      List<Chunk> children = new ArrayList<>();
      try {
        for (long i = bufferCount(field); i > 0; i--) {
          boolean offsets = buffers.isEmpty() && (shape == Shape.BYTES || shape == Shape.LIST);
          buffers.add(offsets && rows == 0 ? zeroOffset() : nextBuffer());
        }
        for (int i = 0; shape != Shape.DICTIONARY && i < field.getChildren().size(); i++) {
          children.add(chunk(field.getChildren().get(i)));
        }
      } catch (Throwable e) {
        new Chunk(rows, nulls, validity, buffers, children, null).close();
        throw e;
      }
      Chunk chunk = new Chunk(rows, nulls, validity, buffers, children, null);
      if (shape != Shape.DICTIONARY) {
        return chunk;
      }
      try (chunk) {
        return dictionaries.attach(field, chunk);
      }
    }

    private @Nullable ArrowBuf validity(Shape shape, int rows, int nulls) {
      if (!shape.hasBitmap()) {
        if (header.unionBitmaps() && shape != Shape.RUN_END) {
          skipBuffer();
        }
        return null;
      }
      if (nulls == 0 && buffer < places.length && places[buffer + 1] == 0) {
        skipBuffer();
        return null;
      }
      ArrowBuf bitmap = nextBuffer();
      // A bitmap that contradicts a count of zero is kept, for the validator to report.
      if (nulls == 0
          && (bitmap.writerIndex() < BufferSizes.bitmap(rows)
              || ChunkValidator.countNulls(bitmap, rows) == 0)) {
        bitmap.close();
        return null;
      }
      return bitmap;
    }

    private long bufferCount(Field field) {
      if (Shape.of(field) != Shape.BYTES_VIEW) {
        return BufferSizes.count(field);
      }
      long data = view < header.dataBuffers().length ? header.dataBuffers()[view++] : -1;
      if (data < 0 || data > places.length) {
        throw BatchHeader.mismatch();
      }
      return BufferSizes.count(field) + data;
    }

    /** Writers may leave out the one offset of an empty column. */
    private ArrowBuf zeroOffset() {
      skipBuffer();
      ArrowBuf zero = Allocations.buffer(allocator, Long.BYTES);
      zero.writeLong(0);
      return zero;
    }

    private ArrowBuf nextBuffer() {
      skipBuffer();
      return Allocations.share(body, places[buffer - 2], places[buffer - 1]);
    }

    private void skipBuffer() {
      if (buffer == places.length) {
        throw BatchHeader.mismatch();
      }
      buffer += 2;
    }
  }
}
