package io.arrowbic.internal.codec.leaf;

import io.arrowbic.codec.BufferWriter;
import io.arrowbic.codec.Buffers;
import io.arrowbic.codec.Chunk;
import io.arrowbic.codec.Encoder;
import io.arrowbic.codec.ValidityWriter;
import java.util.Arrays;
import java.util.List;

/**
 * Writes values of 1, 2, 4 or 8 bytes. A subclass calls {@link #put} with the bits of each. They
 * wait in a heap array, since one copy of many to Arrow's memory costs less than a write of each.
 */
public abstract class WordEncoder<T> extends Encoder<T> {
  protected final int width;
  final BufferWriter data;
  private final Buffers buffers;
  private final ValidityWriter validity;
  private final int maxWords;
  private long[] words = new long[16];
  private int count;

  protected WordEncoder(Buffers buffers, int width) {
    this.buffers = buffers;
    this.width = width;
    this.data = buffers.newWriter();
    this.validity = buffers.newValidity();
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

  private void makeRoom() {
    if (words.length < maxWords) {
      words = Arrays.copyOf(words, Math.min(maxWords, 8 * words.length));
    } else {
      flush();
    }
  }

  final void flush() {
    if (count > 0) {
      data.putIntegers(words, count, width);
      count = 0;
    }
  }

  @Override
  public final void skip() {
    validity.setNull(rows());
    put(0);
  }

  @Override
  public final Chunk finish() {
    flush();
    return buffers.finish(rows(), validity, List.of(data), List.of());
  }

  private int rows() {
    return (int) (data.size() >> Integer.numberOfTrailingZeros(width)) + count;
  }
}
