package io.arrowbic.codec;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Notes which rows of a chunk are null. Rows that are not null cost nothing. For one thread. */
public final class ValidityWriter {
  private final Buffers owner;
  private @Nullable BitSet nulls;
  private @Nullable BufferWriter bitmap;
  private int count;

  ValidityWriter(Buffers owner) {
    this.owner = owner;
  }

  /** Marks {@code row} of the current chunk as null; once for a row at most. */
  public void setNull(int row) {
    if (nulls == null) {
      nulls = new BitSet();
    }
    nulls.set(row);
    count++;
  }

  int nullCount() {
    return count;
  }

  /** Writes the bitmap of {@code length} rows, and starts afresh. */
  BufferWriter toBitmap(int length) {
    if (bitmap == null) {
      bitmap = owner.newWriter();
    }
    long[] words = nulls == null ? new long[0] : nulls.toLongArray();
    for (int i = 0; 64L * i < length; i++) {
      long valid = i < words.length ? ~words[i] : -1L;
      int rows = length - 64 * i;
      bitmap.putLong(rows < 64 ? valid & ((1L << rows) - 1) : valid);
    }
    nulls = null;
    count = 0;
    return bitmap;
  }
}
