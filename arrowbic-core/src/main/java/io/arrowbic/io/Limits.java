package io.arrowbic.io;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a reader accepts before it refuses a file. The defaults lie well above real use, and keep a
 * damaged file from exhausting the stack or the memory. Immutable and thread-safe: start from
 * {@link #DEFAULTS}. A limit that is not positive is an {@code IllegalArgumentException}.
 */
public final class Limits {
  /** 64 levels, 100,000 fields, 256 MiB of metadata and 8 GiB in a message. */
  public static final Limits DEFAULTS = new Limits(64, 100_000, 256L << 20, 8L << 30);

  private final int depth;
  private final int columns;
  private final long metadataBytes;
  private final long messageBytes;

  private Limits(int depth, int columns, long metadataBytes, long messageBytes) {
    if (depth <= 0 || columns <= 0 || metadataBytes <= 0 || messageBytes <= 0) {
      throw new IllegalArgumentException("A limit must be positive");
    }
    this.depth = depth;
    this.columns = columns;
    this.metadataBytes = metadataBytes;
    this.messageBytes = messageBytes;
  }

  /** Returns these limits with another depth. */
  public Limits withDepth(int depth) {
    return new Limits(depth, columns, metadataBytes, messageBytes);
  }

  /** Returns these limits with another number of fields. */
  public Limits withColumns(int columns) {
    return new Limits(depth, columns, metadataBytes, messageBytes);
  }

  /** Returns these limits with another size of metadata. */
  public Limits withMetadataBytes(long metadataBytes) {
    return new Limits(depth, columns, metadataBytes, messageBytes);
  }

  /** Returns these limits with another size of message. */
  public Limits withMessageBytes(long messageBytes) {
    return new Limits(depth, columns, metadataBytes, messageBytes);
  }

  /** Returns the levels of nesting. */
  public int depth() {
    return depth;
  }

  /** Returns the fields in a schema, nested ones included. */
  public int columns() {
    return columns;
  }

  /** Returns the size of a schema, a message header or a footer. */
  public long metadataBytes() {
    return metadataBytes;
  }

  /** Returns the size of one IPC message or Parquet page, after decompression. */
  public long messageBytes() {
    return messageBytes;
  }

  private List<@Nullable Object> values() {
    return Arrays.asList(depth, columns, metadataBytes, messageBytes);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other || (other instanceof Limits that && values().equals(that.values()));
  }

  @Override
  public int hashCode() {
    return values().hashCode();
  }

  @Override
  public String toString() {
    return "Limits" + values();
  }
}
