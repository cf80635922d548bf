package io.arrowbic.io;

/**
 * What a reader accepts before it refuses a file. The defaults lie well above real use, and keep a
 * damaged file from exhausting the stack or the memory.
 *
 * @param depth the levels of nesting
 * @param columns the fields in a schema, nested ones included
 * @param metadataBytes the size of a schema, a message header or a footer
 * @param messageBytes the size of one IPC message or Parquet page, after decompression
 */
public record Limits(int depth, int columns, long metadataBytes, long messageBytes) {
  /** 64 levels, 100,000 fields, 256 MiB of metadata and 8 GiB in a message. */
  public static final Limits DEFAULTS = new Limits(64, 100_000, 256L << 20, 8L << 30);

  /** Checks that each limit is positive. */
  public Limits {
    if (depth <= 0 || columns <= 0 || metadataBytes <= 0 || messageBytes <= 0) {
      throw new IllegalArgumentException("A limit must be positive");
    }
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
}
