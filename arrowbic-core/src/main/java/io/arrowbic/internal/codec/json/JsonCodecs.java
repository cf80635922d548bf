package io.arrowbic.internal.codec.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.StreamReadConstraints;
import io.arrowbic.codec.Codec;
import io.arrowbic.codec.Decoder;
import io.arrowbic.internal.codec.leaf.BinaryCodecs;
import io.arrowbic.internal.codec.leaf.TextEncoder;
import io.arrowbic.internal.util.Json;
import java.util.function.UnaryOperator;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Codecs between a column of JSON text and the values of a model, which come back equal. */
public final class JsonCodecs {
  static final int MAX_DEPTH = StreamReadConstraints.DEFAULT_MAX_DEPTH;
  static final JsonFactory FACTORY =
      new JsonFactoryBuilder(Json.FACTORY)
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          // One level more, for the brackets of JsonTexts.
          .streamReadConstraints(
              Json.FACTORY.streamReadConstraints().rebuild().maxNestingDepth(MAX_DEPTH + 1).build())
          .rootValueSeparator((String) null)
          .build();

  private JsonCodecs() {}

  /** {@code declared} checks each value that is read, or gives it its class. */
  public static <V> Codec<V> codec(Field field, JsonModel<V> model, UnaryOperator<V> declared) {
    return Codec.of(
        field,
        buffers -> new JsonEncoder<>(buffers, model),
        chunk -> {
          Decoder<byte[]> text = BinaryCodecs.decoder(field, chunk);
          JsonReader<V> reader = new JsonReader<>(model);
          return row -> {
            V value = reader.parse(requireNonNull(text.get(row)));
            return value == null ? null : declared.apply(value);
          };
        });
  }

  public static <V> @Nullable V parse(String text, JsonModel<V> model) {
    TextEncoder.check(text);
    return new JsonReader<>(model).parse(text.getBytes(UTF_8));
  }
}
