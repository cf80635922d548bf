package io.arrowbic.internal.storage;

import io.arrowbic.codec.BufferWriter;
import io.arrowbic.codec.Buffers;
import io.arrowbic.codec.ValidityWriter;
import io.arrowbic.error.MappingException;

/** Writes where each row of a string, a binary or a list ends, and which rows are null. */
final class Offsets {
  final BufferWriter ends;
  final ValidityWriter validity;

  Offsets(Buffers buffers) {
    ends = buffers.newWriter();
    validity = buffers.newValidity();
    start();
  }

  /** Begins a chunk. */
  void start() {
    ends.putInt(0);
  }

  void add(long end) {
    if (end > Integer.MAX_VALUE) {
      throw new MappingException(
          "the value is too large for Arrow's 32-bit offsets",
          "Split it over several items, each under 1 GiB.");
    }
    ends.putInt((int) end);
  }

  void addNull(long end) {
    validity.setNull(rows());
    add(end);
  }

  int rows() {
    return (int) (ends.size() >> 2) - 1;
  }
}
