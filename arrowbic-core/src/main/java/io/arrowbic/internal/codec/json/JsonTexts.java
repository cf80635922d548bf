package io.arrowbic.internal.codec.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.ObjectCodec;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Parses one text after another through one parser, since making that costs as much as a short text
 * does. Each is handed over in brackets, so that the parser never looks past it. For one thread.
 */
public final class JsonTexts extends InputStream {
  private final @Nullable ObjectCodec codec;
  private @Nullable JsonParser parser;
  private byte[] text = {};
  private int next;

  /** Where the text starts, among all bytes that the parser has been given. */
  private long start;

  /** Reads the value that starts at the parser's current token. */
  public interface Reader {
    @Nullable Object read(JsonParser in) throws IOException;
  }

  public JsonTexts(@Nullable ObjectCodec codec) {
    this.codec = codec;
  }

  public @Nullable Object parse(byte[] json, Reader reader) throws IOException {
    JsonParser in = parser;
    start = in == null ? 1 : start + text.length + 2;
    text = json;
    next = -1;
    if (in == null) {
      in = JsonCodecs.FACTORY.createParser(this);
      in.setCodec(codec);
    }
    // A parser that fails stops in the middle of a text, so it is kept only after a success.
    parser = null;
    in.nextToken();
    if (in.nextToken() == JsonToken.END_ARRAY) {
      throw new IOException("There is no value");
    }
    Object value = reader.read(in);
    if (in.nextToken() != JsonToken.END_ARRAY || position(in) != json.length) {
      throw new IOException("There is more than one value");
    }
    parser = in;
    return value;
  }

  /** Where the current token starts in the text. */
  int position(JsonParser in) {
    return (int) (in.currentTokenLocation().getByteOffset() - start);
  }

  @Override
  public int read() {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] into, int offset, int length) {
    int at = offset;
    if (next < 0) {
      into[at++] = '[';
      next = 0;
    } else if (next > text.length) {
      return -1;
    }
    int count = Math.min(text.length - next, offset + length - at);
    System.arraycopy(text, next, into, at, count);
    next += count;
    at += count;
    if (at < offset + length) {
      into[at++] = ']';
      next++;
    }
    return at - offset;
  }
}
