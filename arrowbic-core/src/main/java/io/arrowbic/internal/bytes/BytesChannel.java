package io.arrowbic.internal.bytes;

import io.arrowbic.internal.failure.Failures;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.List;

/** Gathers a stream in one array. */
public final class BytesChannel implements WritableByteChannel {
  private static final int MAX_SIZE = Integer.MAX_VALUE - 8;

  // An array that grew as it went would copy each byte again and again.
  private final List<byte[]> parts = new ArrayList<>();
  private int size;

  @Override
  public int write(ByteBuffer more) {
    int length = more.remaining();
    long needed = (long) size + length;
    if (needed > MAX_SIZE) {
      throw Failures.of("a byte array holds at most 2 GiB", "Write to a file or an OutputStream.");
    }
    byte[] part = new byte[length];
    more.get(part);
    parts.add(part);
    size += length;
    return length;
  }

  public byte[] toArray() {
    if (size > 0 && parts.get(0).length == size) {
      return parts.get(0);
    }
    ByteBuffer all = ByteBuffer.allocate(size);
    parts.forEach(all::put);
    return all.array();
  }

  @Override
  public boolean isOpen() {
    return true;
  }

  @Override
  public void close() {}
}
