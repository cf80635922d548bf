package io.arrowbic.internal.codec.leaf;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.arrowbic.codec.BufferWriter;
import io.arrowbic.codec.Buffers;
import io.arrowbic.codec.Chunk;
import io.arrowbic.codec.Encoder;
import java.util.List;
import java.util.stream.Stream;

/**
 * Writes strings as UTF-8, and refuses one that has no such form. It gathers them first: in a loop
 * of their own, the processor fetches many from memory at once.
 */
public final class TextEncoder extends Encoder<String> {
  private static final int MAX_WAITING = 256;

  private final Buffers buffers;
  private final BufferWriter data;
  private final OffsetWriter offsets;
  private final boolean checksAtOnce;
  private final int maxChars;
  private final Utf8BlockEncoder block = new Utf8BlockEncoder();
  private String[] waiting = new String[16];
  private int count;
  private int limit = 4;

  TextEncoder(Buffers buffers) {
    this.buffers = buffers;
    this.data = buffers.newWriter();
    this.offsets = new OffsetWriter(buffers);
    this.checksAtOnce = !(buffers instanceof LateFailureBuffers);
    this.maxChars = buffers.stageBytes();
  }

  @Override
  public void add(String value) {
    if (checksAtOnce) {
      check(value);
    }
    waiting[count++] = value;
    if (count == limit || (checksAtOnce && value.length() > maxChars)) {
      flush(count);
    }
  }

  @Override
  public void skip() {
    offsets.validity.setNull(offsets.rows() + count);
    add("");
  }

  @Override
  public Chunk finish() {
    if (count > 0) {
      flush(count);
    }
    return offsets.finish(buffers, List.of(data), List.of());
  }

  private void flush(int strings) {
    long length = block.measure(waiting, strings);
    if (length > 4L * maxChars) {
      Stream.of(waiting).limit(strings).forEach(this::writeAlone);
    } else {
      block.encode(waiting, strings);
      offsets.addAll(data.size(), block.ends, strings);
      data.putBytes(block.bytes, 0, block.ends[strings - 1]);
    }
    // Long strings wait in smaller numbers, so that a chunk ends near its limit in bytes.
    limit =
        (int)
            Math.min(
                Math.min(MAX_WAITING, 4L * limit), 1 + (long) strings * maxChars / (length + 1));
    if (limit > waiting.length) {
      waiting = new String[MAX_WAITING];
    }
    count = 0;
  }

  private void writeAlone(String value) {
    // getBytes would write a question mark.
    check(value);
    byte[] utf8 = value.getBytes(UTF_8);
    data.putBytes(utf8, 0, utf8.length);
    offsets.add(data.size());
  }

  /** Refuses a string that has no UTF-8, and returns whether it has a surrogate pair. */
  public static boolean check(String value) {
    boolean pairs = false;
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      if (Character.isSurrogate(c)) {
        if (!isPaired(value, i)) {
          throw Utf8BlockEncoder.unpaired(c, i);
        }
        pairs = true;
      }
    }
    return pairs;
  }

  private static boolean isPaired(String value, int i) {
    return Character.isHighSurrogate(value.charAt(i))
        ? i + 1 < value.length() && Character.isLowSurrogate(value.charAt(i + 1))
        : i > 0 && Character.isHighSurrogate(value.charAt(i - 1));
  }
}
