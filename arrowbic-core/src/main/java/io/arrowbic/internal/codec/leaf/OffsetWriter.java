package io.arrowbic.internal.codec.leaf;

import io.arrowbic.codec.BufferWriter;
import io.arrowbic.codec.Buffers;
import io.arrowbic.codec.Chunk;
import io.arrowbic.codec.ValidityWriter;
import io.arrowbic.error.MappingException;
import java.util.ArrayList;
import java.util.List;

/** Writes where each row of a string, a binary or a list ends, and which rows are null. */
public final class OffsetWriter {
  private final BufferWriter ends;
  final ValidityWriter validity;

  public OffsetWriter(Buffers buffers) {
    ends = buffers.newWriter();
    validity = buffers.newValidity();
    ends.putInt(0);
  }

  /** Ends the chunk, whose buffers are the offsets and then the data, and begins the next. */
  public Chunk finish(Buffers buffers, List<BufferWriter> data, List<Chunk> children) {
    List<BufferWriter> all = new ArrayList<>(data);
    all.add(0, ends);
    Chunk chunk = buffers.finish(rows(), validity, all, children);
    ends.putInt(0);
    return chunk;
  }

  public void add(long end) {
    ends.putInt(checked(end));
  }

  /** Appends ends that are counted from {@code base}. */
  void addAll(long base, int[] relative, int count) {
    if (count > 0) {
      ends.putInts(relative, count, checked(base + relative[count - 1]) - relative[count - 1]);
    }
  }

  private static int checked(long end) {
    if (end > Integer.MAX_VALUE) {
      throw new MappingException(
          "the value is too large for Arrow's 32-bit offsets",
          "Split it over several items, each under 1 GiB.");
    }
    return (int) end;
  }

  public void addNull(long end) {
    validity.setNull(rows());
    add(end);
  }

  int rows() {
    return (int) (ends.size() >> 2) - 1;
  }
}
