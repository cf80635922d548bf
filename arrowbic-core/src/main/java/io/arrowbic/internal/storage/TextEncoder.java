package io.arrowbic.internal.storage;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.arrowbic.codec.BufferWriter;
import io.arrowbic.codec.Buffers;
import io.arrowbic.codec.Chunk;
import io.arrowbic.codec.Encoder;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.lang.Outline;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.util.Arrays;
import java.util.List;

/**
 * Writes strings as UTF-8, and refuses one that has no such form. Their characters are gathered, so
 * that the JDK's vectorised ASCII encoder can take many at once and no string needs a byte array.
 */
public final class TextEncoder extends Encoder<String> {
  private static final int MAX_BYTES_PER_CHAR = 3;
  private static final int MAX_ROWS = 1024;
  private static final int GLANCE = 16;

  private final Buffers buffers;
  private final BufferWriter data;
  private final Offsets offsets;
  private final int maxChars;
  private final CharsetEncoder ascii = US_ASCII.newEncoder();
  private char[] chars = new char[64];
  private int[] ends = new int[16];
  private byte[] bytes = {};
  private int charCount;
  private int rowCount;
private int lengthBits;

  public TextEncoder(Buffers buffers) {
    this.buffers = buffers;
    this.data = buffers.newWriter();
    this.offsets = new Offsets(buffers);
    this.maxChars = buffers.stageBytes();
  }

  @Override
  public void add(String value) {
    int length = value.length();

    if (length > room() || rowCount == ends.length) {
      Outline.call(this, length, TextEncoder::makeRoom);
      if (length > room()) {
        addUngathered(value);
        return;
      }
    }
    value.getChars(0, length, chars, charCount);
    if (bitsOf(charCount, length) >= Character.MIN_SURROGATE) {
      Outline.call(value, length, TextEncoder::checkSurrogates);
    }
    charCount += length;
    ends[rowCount++] = charCount;
  }

  private int room() {
    return chars.length - GLANCE - charCount;
  }

  private void addUngathered(String value) {
    // getBytes would write a question mark.
    checkSurrogates(value, value.length());
    byte[] utf8 = value.getBytes(UTF_8);
    data.putBytes(utf8, 0, utf8.length);
    offsets.add(data.size());
  }

  @Override
  public void skip() {
    offsets.validity.setNull(offsets.rows() + rowCount);
    add("");
  }

  @Override
  public Chunk finish() {
    flush();
    return offsets.finish(buffers, List.of(data), List.of());
  }

  /**
   * Afterwards there is room for the string, or it is too long to gather and nothing is waiting.
   */
  private void makeRoom(int length) {
    if (length > maxChars - charCount || rowCount == MAX_ROWS) {
      flush();
    }
    if (rowCount == ends.length) {
      ends = Arrays.copyOf(ends, 4 * ends.length);
    }
    if (length <= maxChars && length > room()) {
      chars = Arrays.copyOf(chars, GLANCE + Math.min(maxChars, 4 * (charCount + length)));
    }
  }

  private void flush() {
    if (bytes.length < MAX_BYTES_PER_CHAR * charCount) {
      bytes = new byte[MAX_BYTES_PER_CHAR * chars.length];
    }
    CharBuffer in = CharBuffer.wrap(chars, 0, charCount);
    ByteBuffer out = ByteBuffer.wrap(bytes);
    for (int row = 0; row < rowCount; ) {
      ascii.reset().encode(in, out, true);
      int read = in.position();
      int grown = out.position() - read;
      if (read == charCount && grown == 0) { break; }
for (; row < rowCount && ends[row] <= read; row++) {
        ends[row] += grown;
      }
      // Such strings tend to come together, so the slower way goes on until one is all ASCII.
      for (boolean grew = true; grew && row < rowCount; row++) {
        int end = encode(chars, read, ends[row], bytes, read + grown);
        read = ends[row];
        grew = end - read > grown;
        grown = end - read;
        ends[row] = end;
      }
      in.position(read);
      out.position(read + grown);
    }
    offsets.addAll(data.size(), ends, rowCount);
    data.putBytes(bytes, 0, out.position());
    charCount = 0;
    rowCount = 0;
  }

  /** UTF-8 with none of a CharsetEncoder's cost per call. Returns where the bytes end. */
  private static int encode(char[] chars, int from, int to, byte[] bytes, int at) {
    for (int i = from; i < to; i++) {
      int c = chars[i];
      if (c < 0x80) {
        bytes[at++] = (byte) c;
        continue;
      } else if (c < 0x800) {
        bytes[at++] = (byte) (0xc0 | (c >> 6));
      } else if (!Character.isSurrogate((char) c)) {
        bytes[at++] = (byte) (0xe0 | (c >> 12));
        bytes[at++] = (byte) (0x80 | ((c >> 6) & 0x3f));
      } else if (Character.isHighSurrogate((char) c)) {
        int point = Character.toCodePoint((char) c, chars[i + 1]);
        bytes[at++] = (byte) (0xf0 | (point >> 18));
        bytes[at++] = (byte) (0x80 | ((point >> 12) & 0x3f));
        // The third byte. The low surrogate, which comes next, holds the bits of the fourth.
        c = point >> 6;
      }
      bytes[at++] = (byte) (0x80 | (c & 0x3f));
    }
    return at;
  }

  /**
   * At least the bits that are set in some characters. A fixed number is looked at even if the
   * string is shorter, because the processor would mispredict the end of a loop over its length.
   */
  private int bitsOf(int from, int length) {
    char[] all = chars;
    int bits = halfGlance(all, from);
    lengthBits |= length;
    if (lengthBits >= GLANCE / 2) {
      bits |= halfGlance(all, from + GLANCE / 2);
      for (int i = GLANCE; i < length; i++) {
        bits |= all[from + i];
      }
    }
    return bits;
  }

  private static int halfGlance(char[] c, int at) {
    return c[at] | c[at + 7] | c[at + 1] | c[at + 2] | c[at + 3] | c[at + 4] | c[at + 5] | c[at + 6];
  }

  private static void checkSurrogates(String value, int length) {
    for (int i = 0; i < length; i++) {
      if (Character.isSurrogate(value.charAt(i))) {
        checkPaired(value, i);
      }
    }
  }

  private static void checkPaired(String value, int i) {
    boolean paired =
        Character.isHighSurrogate(value.charAt(i))
            ? i + 1 < value.length() && Character.isLowSurrogate(value.charAt(i + 1))
            : i > 0 && Character.isHighSurrogate(value.charAt(i - 1));
    if (!paired) {
      throw new MappingException(
          "the string has an unpaired surrogate (\\u%04x) at index %d, which UTF-8 cannot hold"
              .formatted((int) value.charAt(i), i),
          "Mend the string, which may have been cut inside a character, or store it as byte[].");
    }
  }
}
