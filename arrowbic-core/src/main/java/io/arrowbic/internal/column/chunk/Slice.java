package io.arrowbic.internal.column.chunk;

import io.arrowbic.codec.Chunk;

/** The rows of a chunk from {@code from} up to {@code to}. */
public record Slice(Chunk chunk, int from, int to) {
  /** All rows of a chunk. */
  public static Slice of(Chunk chunk) {
    return new Slice(chunk, 0, chunk.length());
  }

  public int length() {
    return to - from;
  }

  public boolean isWhole() {
    return length() == chunk.length();
  }
}
