package io.arrowbic.internal.ipc;

import io.arrowbic.io.Limits;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/** Takes messages from an input, and believes no length that the input has not backed. */
final class MessageReader {
  private static final long FIRST_BODY_BYTES = 4 << 20;

  private final ByteInput input;
  private final FileKind kind;
  private final Limits limits;
  private final BufferAllocator allocator;
  private boolean marked;

  MessageReader(ByteInput input, FileKind kind, Limits limits, BufferAllocator allocator) {
    this.input = input;
    this.kind = kind;
    this.limits = limits;
    this.allocator = allocator;
  }

  /** The next header; null at an end marker, or where the input ends between messages. */
  @Nullable FramedHeader header() throws IOException {
    byte[] first = input.read(4);
    if (first.length == 0) {
      marked = false;
      return null;
    }
    int length = word(first);
    marked = length == FramedHeader.CONTINUATION;
    if (marked) {
      byte[] second = input.read(4);
      if (second.length == 0) {
        // This is where IpcSink leaves a stream that it does not finish.
        throw kind.truncated("inside a message's length, before its end marker");
      }
      length = word(second);
    }
    if (length < 0) {
      throw IpcFailures.damaged(
          "the message before byte " + input.position + " has no valid length");
    }
    return length == 0 ? null : FramedHeader.decode(metadata(length));
  }

  /** Whether the last prefix was whole and of today's form, which zeroed bytes cannot pass for. */
  boolean wasMarked() {
    return marked;
  }

  /** The next {@code length} bytes, which are a header or a footer. */
  ByteBuffer metadata(int length) throws IOException {
    requireAvailable(length);
    IpcFailures.checkMetadataSize(length, limits);
    byte[] bytes = input.read(length);
    if (bytes.length < length) {
      throw kind.truncated("inside a message");
    }
    return ByteBuffer.wrap(bytes);
  }

  /** The body that follows {@code header}, which the caller closes. */
  ArrowBuf body(FramedHeader header) throws IOException {
    long length = header.bodyLength();
    requireAvailable(length);
    IpcFailures.checkMessageSize(length, limits);
    // Where the size is unknown, the input earns its memory by the bytes that it has delivered.
    long end = input.size() < 0 ? Math.min(length, FIRST_BODY_BYTES + 2 * input.position) : length;
    ArrowBuf body = Allocations.buffer(allocator, end);
    try {
      for (long filled = 0; input.read(body, filled, end); ) {
        if (end == length) {
          return body;
        }
        filled = end;
        end = Math.min(length, 4 * filled);
        ArrowBuf grown = Allocations.buffer(allocator, end);
        grown.setBytes(0, body, 0, filled);
        body.close();
        body = grown;
      }
      throw kind.truncated("inside a message");
    } catch (Throwable e) {
      body.close();
      throw e;
    }
  }

  void skipBody(FramedHeader header) {
    requireAvailable(header.bodyLength());
    input.position += header.bodyLength();
  }

  int word(byte[] bytes) {
    if (bytes.length < 4) {
      throw kind.truncated("inside a message's length");
    }
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt();
  }

  private void requireAvailable(long length) {
    if (input.size() >= 0 && length > input.size() - input.position) {
      throw kind.truncated("inside a message that declares " + length + " bytes");
    }
  }
}
