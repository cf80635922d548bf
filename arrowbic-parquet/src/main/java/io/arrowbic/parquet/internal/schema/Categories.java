package io.arrowbic.parquet.internal.schema;

import io.arrowbic.codec.BufferWriter;
import io.arrowbic.codec.Buffers;
import io.arrowbic.codec.Chunk;
import io.arrowbic.internal.column.chunk.ChunkView;
import io.arrowbic.internal.column.chunk.Memory;
import io.arrowbic.internal.column.copy.Interner;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.column.field.Layouts;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;

/**
 * The values of an ordered dictionary, such as those of a pandas categorical. Parquet has no place
 * for them, so pyarrow makes them the dictionary page of each row group, unused ones included.
 * Immutable.
 */
public final class Categories {
  /** The largest page. From 1 MiB on, writers give a dictionary up for plain values. */
  public static final int MAX_BYTES = (1 << 20) - 1;

  private final List<ByteBuffer> values = new ArrayList<>();
  private final Interner interner = new Interner();

  public Categories(List<ChunkView> parts) {
    for (ChunkView part : parts) {
      for (int i = 0; i < part.chunk().length(); i++) {
        if (!part.isNull(i) && interner.intern(part, i) == values.size()) {
          values.add(ByteBuffer.wrap(part.bytes(i)));
        }
      }
    }
  }

  /** Whether a column has an order that can be kept: it is top-level text. */
  public static boolean suit(ColumnNode column, Field field) {
    return field.getDictionary() != null
        && field.getDictionary().isOrdered()
        && column.isLeaf()
        && column.path().size() == 1
        && column.leaf().maxRepetition() == 0
        && Layouts.plain(field).getType() instanceof ArrowType.Utf8;
  }

  /** A dictionary that is rebuilt from the values as they come has no order. */
  public static Field unordered(Field field) {
    DictionaryEncoding own = field.getDictionary();
    return own == null
        ? field
        : Fields.withDictionary(
            field, new DictionaryEncoding(own.getId(), false, own.getIndexType()));
  }

  public int size() {
    return values.size();
  }

  public boolean sameAs(Categories other) {
    return values.equals(other.values);
  }

  private int indexOf(byte[] value) {
    int index = interner.find(value);
    if (index < 0) {
      throw ParquetFailures.damaged("a value is not in its column's dictionary");
    }
    return index;
  }

  /** The data of a dictionary page. */
  public ByteBuffer page() {
    int size =
        Math.toIntExact(values.stream().mapToLong(value -> Integer.BYTES + value.limit()).sum());
    ByteBuffer out = ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    values.forEach(value -> out.putInt(value.limit()).put(value.duplicate()));
    return out.flip();
  }

  /** Plain text as ordered indices into these values. The caller closes the result. */
  public Chunk encode(ChunkView text, Memory memory) {
    try (Buffers buffers = memory.newBuffers()) {
      BufferWriter offsets = buffers.newWriter();
      BufferWriter bytes = buffers.newWriter();
      offsets.putInt(0);
      for (ByteBuffer value : values) {
        bytes.putBytes(value.array(), value.arrayOffset(), value.limit());
        offsets.putInt(Math.toIntExact(bytes.size()));
      }
      Chunk dictionary = buffers.finish(size(), null, List.of(offsets, bytes), List.of());
      Chunk plain = text.chunk();
      BufferWriter codes = buffers.newWriter();
      for (int i = 0; i < plain.length(); i++) {
        codes.putInt(text.isNull(i) ? 0 : indexOf(text.bytes(i)));
      }
      Chunk all = buffers.finish(plain.length(), null, List.of(codes), List.of());
      return buffers
          .hold(all.withValidity(plain.nullCount(), Recoder.validityOf(plain)))
          .withDictionary(dictionary.retain());
    }
  }
}
