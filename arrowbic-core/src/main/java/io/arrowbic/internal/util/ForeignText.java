package io.arrowbic.internal.util;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;

/** Decodes the metadata of other writers, in which pyarrow allows any bytes. */
public final class ForeignText {
  /** An unpaired surrogate, which no writer of ours takes, while U+FFFD would pass for text. */
  private static final String MALFORMED = String.valueOf((char) 0xDCFF);

  private ForeignText() {}

  /** Whether {@link #decode} found bytes that are not UTF-8. */
  public static boolean isMalformed(String text) {
    return text.codePoints().anyMatch(c -> c == MALFORMED.charAt(0));
  }

  public static String decode(ByteBuffer bytes) {
    if (bytes.hasArray()) {
      String text =
          new String(
              bytes.array(),
              bytes.arrayOffset() + bytes.position(),
              bytes.remaining(),
              StandardCharsets.UTF_8);
      if (text.indexOf('\ufffd') < 0) {
        return text;
      }
    }
    try {
      return StandardCharsets.UTF_8
          .newDecoder()
          .onMalformedInput(CodingErrorAction.REPLACE)
          .replaceWith(MALFORMED)
          .decode(bytes)
          .toString();
    } catch (CharacterCodingException e) {
      throw new AssertionError(e);
    }
  }
}
