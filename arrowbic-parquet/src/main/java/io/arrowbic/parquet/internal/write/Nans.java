package io.arrowbic.parquet.internal.write;

import java.nio.ByteBuffer;

/** Counts the NaNs in plain pages, which hold no value that a null hides. */
final class Nans {
  private Nans() {}

  /** Among the little-endian numbers of a width that lie between two positions. */
  static int count(ByteBuffer plain, int from, int to, int width) {
    int count = 0;
    for (int at = from; at < to; at += width) {
      boolean nan =
          width == Double.BYTES
              ? Double.isNaN(plain.getDouble(at))
              : width == Float.BYTES
                  ? Float.isNaN(plain.getFloat(at))
                  : (plain.getShort(at) & 0x7fff) > 0x7c00;
      count += nan ? 1 : 0;
    }
    return count;
  }
}
