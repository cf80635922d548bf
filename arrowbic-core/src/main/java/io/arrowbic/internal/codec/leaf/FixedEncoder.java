package io.arrowbic.internal.codec.leaf;

import io.arrowbic.codec.BufferWriter;
import io.arrowbic.codec.Buffers;
import io.arrowbic.codec.Chunk;
import io.arrowbic.codec.Encoder;
import io.arrowbic.codec.ValidityWriter;
import java.util.List;

/** Writes values of one width. A subclass appends that many bytes to {@link #data} for each. */
public abstract class FixedEncoder<T> extends Encoder<T> {
  protected final BufferWriter data;
  protected final int width;
  private final Buffers buffers;
  private final ValidityWriter validity;

  protected FixedEncoder(Buffers buffers, int width) {
    this.buffers = buffers;
    this.width = width;
    this.data = buffers.newWriter();
    this.validity = buffers.newValidity();
  }

  @Override
  public final void skip() {
    validity.setNull(rows());
    data.putZeros(width);
  }

  @Override
  public final Chunk finish() {
    return buffers.finish(rows(), validity, List.of(data), List.of());
  }

  private int rows() {
    return (int) (data.size() / width);
  }
}
