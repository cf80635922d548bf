package io.arrowbic.internal.compute.expr;

import io.arrowbic.internal.column.chunk.ChunkView;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Text or binary, to be compared with stored values eight bytes at a time. */
final class ComparedBytes {
  private final int size;

  /** Little-endian, and padded with zeros. There is at least one. */
  private final long[] words;

  ComparedBytes(byte[] value) {
    this.size = value.length;
    this.words = new long[value.length / Long.BYTES + 1];
    ByteBuffer.wrap(Arrays.copyOf(value, Long.BYTES * words.length))
        .order(ByteOrder.LITTLE_ENDIAN)
        .asLongBuffer()
        .get(words);
  }

  /** What equal values share. */
  long key() {
    int last = Math.max(0, size - 1) / Long.BYTES;
    return key(size, words[0], words[last]);
  }

  static long key(ChunkView view, int row) {
    long size = view.size(row);
    return key(
        size, word(view, row, size, 0), word(view, row, size, Math.max(0, size - 1) & -Long.BYTES));
  }

  private static long key(long size, long first, long last) {
    return size + first + Long.rotateLeft(last, 29);
  }

  private static long word(ChunkView view, int row, long size, long offset) {
    long bits = Byte.SIZE * Math.min(size - offset, Long.BYTES);
    // Two shifts, since one by 64 would leave all bits.
    return ChunkView.word(view.buffer(view.dataIndex(row)), view.start(row) + offset)
        & ~(-1L << (bits >> 1) << (bits >> 1));
  }

  /** 1 if a row has this value, and else 0. */
  int equalsValue(ChunkView view, int row) {
    long own = view.size(row);
    long differs = (own ^ size) | (word(view, row, own, 0) ^ words[0]);
    if (size > Long.BYTES && differs == 0) {
      return signOf(view, row) == Signs.EQUAL ? 1 : 0;
    }
    return Long.numberOfLeadingZeros(differs) >> 6;
  }

  /** How the value of a row compares with this one. */
  int signOf(ChunkView view, int row) {
    long own = view.size(row);
    for (int at = 0; at < Math.min(own, size); at += Long.BYTES) {
      long word = word(view, row, own, at);
      if (word != words[at / Long.BYTES]) {
        return Long.compareUnsigned(
                    Long.reverseBytes(word), Long.reverseBytes(words[at / Long.BYTES]))
                < 0
            ? Signs.LESS
            : Signs.GREATER;
      }
    }
    return Signs.of(Long.compare(own, size));
  }
}
