package io.arrowbic.parquet.internal.pages;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;

/** Decodes lengths in DELTA_BINARY_PACKED. After the last, the stream is at their end. */
final class PackedDeltas {
  /** Writers use a few hundred. */
  private static final int MAX_BLOCK_VALUES = 1 << 16;

  private final DataInputStream in;
  private final byte[] widths;
  private final int[] deltas;
  private final ByteBuffer packed;
  private final long count;
  private boolean started;
  private int value;
  private int least;
  private int nextWidth;
  private int nextDelta;

  PackedDeltas(InputStream in) throws IOException {
    this.in = new DataInputStream(in);
    long block = unsigned();
    long parts = unsigned();
    if (parts <= 0 || block < parts || block > MAX_BLOCK_VALUES || block % (8 * parts) != 0) {
      throw new IOException("a block of lengths has an impossible size");
    }
    this.widths = new byte[(int) parts];
    this.deltas = new int[(int) (block / parts)];
    this.packed =
        ByteBuffer.allocate(deltas.length * Integer.BYTES + Long.BYTES)
            .order(ByteOrder.LITTLE_ENDIAN);
    this.count = unsigned();
    this.value = signed();
    this.nextWidth = widths.length;
    this.nextDelta = deltas.length;
  }

  /** The sum of them all, of which there may be only so many. */
  static long sum(InputStream in, int most) throws IOException {
    PackedDeltas lengths = new PackedDeltas(in);
    if (lengths.count < 0 || lengths.count > most) {
      throw new IOException("a page has more lengths than values");
    }
    long sum = 0;
    for (long i = 0; i < lengths.count; i++) {
      sum += Integer.toUnsignedLong(lengths.next());
    }
    return sum;
  }

  int next() throws IOException {
    if (started) {
      if (nextDelta == deltas.length) {
        unpack();
      }
      value += least + deltas[nextDelta++];
    }
    started = true;
    return value;
  }

  private void unpack() throws IOException {
    if (nextWidth == widths.length) {
      least = signed();
      in.readFully(widths);
      nextWidth = 0;
    }
    int bits = Objects.checkIndex(widths[nextWidth++], Integer.SIZE + 1);
    in.readFully(packed.array(), 0, deltas.length / 8 * bits);
    long mask = (1L << bits) - 1;
    for (int i = 0, bit = 0; i < deltas.length; i++, bit += bits) {
      deltas[i] = (int) ((packed.getLong(bit >>> 3) >>> (bit & 7)) & mask);
    }
    nextDelta = 0;
  }

  private long unsigned() throws IOException {
    long number = 0;
    for (int shift = 0, part = 0x80; part >= 0x80; shift += 7) {
      part = in.readUnsignedByte();
      number |= (part & 0x7fL) << shift;
    }
    return number;
  }

  private int signed() throws IOException {
    long number = unsigned();
    return (int) ((number >>> 1) ^ -(number & 1));
  }
}
