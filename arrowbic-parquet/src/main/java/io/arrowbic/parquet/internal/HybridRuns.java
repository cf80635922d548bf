package io.arrowbic.parquet.internal;

import java.nio.ByteBuffer;

/** Decodes Parquet's mix of repeated and bit-packed runs, which holds levels and indices. */
final class HybridRuns {
  private final ByteBuffer in;
  private final int bits;
  private final long mask;
  private int nextRun;
  private int left;
  private boolean packed;
  private int repeated;
  private long bit;

  /** {@code in} is little-endian, and has eight spare bytes after the runs. */
  HybridRuns(ByteBuffer in, int start, int bits) {
    this.in = in;
    this.nextRun = start;
    this.bits = bits;
    this.mask = (1L << bits) - 1;
  }

  /** The bits that each level takes. */
  static int bits(int maxLevel) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(maxLevel);
  }

  int next() {
    while (left == 0) {
      startRun();
    }
    left--;
    if (!packed) {
      return repeated;
    }
    int value = (int) (in.getLong((int) (bit >>> 3)) >>> (bit & 7) & mask);
    bit += bits;
    return value;
  }

  /** How many of the next {@code values} equal {@code wanted}. */
  int count(int wanted, int values) {
    int count = 0;
    for (int seen = 0; seen < values; ) {
      boolean equal = next() == wanted;
      int same = packed ? 0 : Math.min(left, values - seen - 1);
      left -= same;
      seen += 1 + same;
      count += equal ? 1 + same : 0;
    }
    return count;
  }

  private void startRun() {
    int header = 0;
    byte part = -1;
    for (int shift = 0; part < 0; shift += 7) {
      part = in.get(nextRun++);
      header |= (part & 0x7f) << shift;
    }
    packed = (header & 1) != 0;
    if (packed) {
      left = 8 * (header >>> 1);
      bit = 8L * nextRun;
      nextRun += bits * (header >>> 1);
    } else {
      left = header >>> 1;
      repeated = (int) (in.getLong(nextRun) & mask);
      nextRun += (bits + 7) / 8;
    }
  }
}
