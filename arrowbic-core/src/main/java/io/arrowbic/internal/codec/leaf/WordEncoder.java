package io.arrowbic.internal.codec.leaf;

import io.arrowbic.codec.BufferWriter;
import io.arrowbic.codec.Buffers;
import io.arrowbic.codec.Chunk;
import io.arrowbic.codec.ValidityWriter;
import java.util.List;

/** Writes values of 1, 2, 4 or 8 bytes. A subclass calls {@link #put} with the bits of each. */
public abstract class WordEncoder<T> extends StagedEncoder<T> {
  protected final int width;
  final BufferWriter data;
  private final Buffers buffers;
  private final ValidityWriter validity;

  protected WordEncoder(Buffers buffers, int width) {
    super(buffers);
    this.buffers = buffers;
    this.width = width;
    this.data = buffers.newWriter();
    this.validity = buffers.newValidity();
  }

  @Override
  final void write(long[] words, int count) {
    data.putIntegers(words, count, width);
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
    return (int) (data.size() >> Integer.numberOfTrailingZeros(width)) + waiting();
  }
}
