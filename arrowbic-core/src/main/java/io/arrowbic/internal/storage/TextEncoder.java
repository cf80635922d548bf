package io.arrowbic.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.arrowbic.codec.Buffers;
import io.arrowbic.error.MappingException;

/** Writes strings as UTF-8, and refuses one that has no such form. */
public final class TextEncoder extends BytesEncoder<String> {
  public TextEncoder(Buffers buffers) {
    super(buffers);
  }

  @Override
  public void add(String value) {
    if (!data.putShortAscii(value)) {
      // getBytes would write a question mark.
      checkSurrogates(value);
      byte[] bytes = value.getBytes(UTF_8);
      data.putBytes(bytes, 0, bytes.length);
    }
    end();
  }

  private static void checkSurrogates(String value) {
    for (int i = 0; i < value.length(); i++) {
      if (Character.isSurrogate(value.charAt(i)) && !isPaired(value, i)) {
        throw new MappingException(
            "the string has an unpaired surrogate (\\u%04x) at index %d, which UTF-8 cannot hold"
                .formatted((int) value.charAt(i), i),
            "Mend the string, which may have been cut inside a character, or store it as byte[].");
      }
    }
  }

  private static boolean isPaired(String value, int i) {
    return Character.isHighSurrogate(value.charAt(i))
        ? i + 1 < value.length() && Character.isLowSurrogate(value.charAt(i + 1))
        : i > 0 && Character.isHighSurrogate(value.charAt(i - 1));
  }
}
