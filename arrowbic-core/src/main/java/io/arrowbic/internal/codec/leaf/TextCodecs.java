package io.arrowbic.internal.codec.leaf;

import io.arrowbic.codec.Codec;
import java.util.function.Function;
import org.apache.arrow.vector.types.pojo.Field;

/** Codecs for utf8 columns. */
public final class TextCodecs {
  private TextCodecs() {}

  public static Codec<String> codec(Field field) {
    return Codec.of(field, TextEncoder::new, chunk -> TextDecoder.of(field, chunk, null));
  }

  /** The codec of immutable values that are stored as text. One that repeats is parsed once. */
  public static <T> Codec<T> codec(
      Field field, Function<T, String> format, Function<String, T> parse) {
    return codec(field)
        .map(format, parse)
        .withDecoders(chunk -> TextDecoder.of(field, chunk, parse));
  }

  public static boolean isText(Field field) {
    return switch (field.getType().getTypeID()) {
      case Utf8, LargeUtf8, Utf8View -> true;
      default -> false;
    };
  }

  /** Whether this is binary of varying length. */
  public static boolean isBinary(Field field) {
    return switch (field.getType().getTypeID()) {
      case Binary, LargeBinary, BinaryView -> true;
      default -> false;
    };
  }
}
