package io.arrowbic.internal.codec.leaf;

import io.arrowbic.codec.Buffers;
import io.arrowbic.codec.Encoder;
import java.util.Arrays;

/**
 * Gathers a word for each row in a heap array, and leaves the rest of the work to a loop over
 * those.
 */
public abstract class StagedEncoder<T> extends Encoder<T> {
  private final int maxWords;
  private long[] words = new long[16];
  private int count;

  StagedEncoder(Buffers buffers) {
    this.maxWords = buffers.stageBytes() / Long.BYTES;
  }

  /** Appends a row. */
  protected final void put(long word) {
    int at = count;
    long[] stage = words;
    stage[at] = word;
    count = at + 1;
    if (at + 1 == stage.length) {
      makeRoom();
    }
  }

  /** Writes the first {@code count} words to the chunk. */
  abstract void write(long[] words, int count);

  /** The rows that are not written yet. */
  final int waiting() {
    return count;
  }

  final void flush() {
    if (count > 0) {
      write(words, count);
      count = 0;
    }
  }

  private void makeRoom() {
    if (words.length < maxWords) {
      words = Arrays.copyOf(words, Math.min(maxWords, 8 * words.length));
    } else {
      flush();
    }
  }
}
