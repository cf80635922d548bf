package io.arrowbic.codec;

import io.arrowbic.error.MappingException;
import io.arrowbic.internal.util.Printable;
import java.util.Objects;
import java.util.function.Function;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * One Java type bound to one storage Field. Immutable and thread-safe.
 *
 * <p>Most custom types need only {@link #map} on the codec of a simpler type.
 */
public final class Codec<T> {
  private final Field field;
  private final Function<Buffers, Encoder<T>> encoders;
  private final Function<Chunk, Decoder<T>> decoders;
  private final @Nullable T empty;
  private final boolean refusesNull;
  private final EntryDecoder.Shared entries = new EntryDecoder.Shared();

  private Codec(
      Field field,
      Function<Buffers, Encoder<T>> encoders,
      Function<Chunk, Decoder<T>> decoders,
      @Nullable T empty,
      boolean refusesNull) {
    this.refusesNull = refusesNull;
    this.field = field;
    this.encoders = encoders;
    this.decoders = decoders;
    this.empty = empty;
  }

  /**
   * Makes a codec from its storage, and the functions that make its encoders and decoders.
   *
   * @param decoders makes the decoder of a chunk, which is asked only for rows that are not null
   */
  public static <T> Codec<T> of(
      Field field, Function<Buffers, Encoder<T>> encoders, Function<Chunk, Decoder<T>> decoders) {
    return new Codec<>(field, encoders, nullAware(decoders), null, false);
  }

  /** Returns the storage. */
  public Field field() {
    return field;
  }

  /** Returns a new encoder that writes into {@code buffers}. */
  public Encoder<T> encoder(Buffers buffers) {
    return encoders.apply(buffers);
  }

  /**
   * Returns a new decoder of a chunk of this codec's Field, or of indices into a dictionary of such
   * values.
   */
  public Decoder<T> decoder(Chunk chunk) {
    Chunk dictionary = chunk.dictionary();
    Decoder<T> values = dictionary == null ? decoders.apply(chunk) : entries(chunk, dictionary);
    return empty == null ? values : row -> Objects.requireNonNullElse(values.get(row), empty);
  }

  private Decoder<T> entries(Chunk chunk, Chunk dictionary) {
    int width =
        field.getDictionary() == null
            ? Integer.BYTES
            : field.getDictionary().getIndexType().getBitWidth() / 8;
    Decoder<T> values =
        NullAwareDecoder.of(
            chunk, new EntryDecoder<>(chunk, width, decoders.apply(dictionary), entries));
    return refusesNull ? refusingNull(values) : values;
  }

  /** Returns what a null row reads as: null, unless {@link #withEmpty} said otherwise. */
  public @Nullable T empty() {
    return empty;
  }

  /**
   * Returns the codec of another Java type, which is stored as this one. Nulls bypass both
   * functions. If either returns null, the value is refused.
   */
  public <U> Codec<U> map(
      Function<? super U, ? extends T> toStored, Function<? super T, ? extends U> fromStored) {
    return new Codec<>(
        field,
        buffers ->
            new ForwardingEncoder<U, T>(encoder(buffers)) {
              @Override
              public void add(U value) {
                T stored = converted(toStored.apply(value), value);
                if (empty != null && empty.equals(stored)) {
                  throw convertedToNull(value);
                }
                target.add(stored);
              }
            },
        chunk -> {
          Decoder<T> values = decoders.apply(chunk);
          return row -> {
            T stored = values.get(row);
            return stored == null ? null : converted(fromStored.apply(stored), stored);
          };
        },
        null,
        refusesNull);
  }

  /**
   * Lets a value such as {@code Optional.empty()}, or any that equals it, stand for the null row. A
   * null reference is then refused, because it would come back as that value.
   */
  public Codec<T> withEmpty(T value) {
    return new Codec<>(
        field,
        buffers ->
            new ForwardingEncoder<T, T>(encoder(buffers)) {
              @Override
              public void add(T item) {
                if (value.equals(item)) {
                  target.addNull();
                } else {
                  target.add(item);
                }
              }

              @Override
              public void addNull() {
                throw new MappingException(
                    "the value is null, and would come back as " + value,
                    "Use " + value + " in its place.");
              }
            },
        decoders,
        value,
        refusesNull);
  }

  /** Returns this codec for a type that rules out null: reading a null row is an error. */
  public Codec<T> withoutNull() {
    return new Codec<>(field, encoders, chunk -> refusingNull(decoders.apply(chunk)), null, true);
  }

  private static <T> Decoder<T> refusingNull(Decoder<T> values) {
    return row -> {
      T value = values.get(row);
      if (value == null) {
        throw new MappingException(
            "the value is null, which its type rules out",
            "Declare a nullable type, such as String? in Kotlin.");
      }
      return value;
    };
  }

  /** Returns this codec under a Field of the same layout, with another name or metadata. */
  public Codec<T> withField(Field field) {
    return new Codec<>(field, encoders, decoders, empty, refusesNull);
  }

  /** Returns this codec with other encoders. */
  public Codec<T> withEncoders(Function<Buffers, Encoder<T>> encoders) {
    return new Codec<>(field, encoders, decoders, empty, refusesNull);
  }

  /** Returns this codec with other decoders, which are asked only for rows that are not null. */
  public Codec<T> withDecoders(Function<Chunk, Decoder<T>> decoders) {
    return new Codec<>(field, encoders, nullAware(decoders), empty, false);
  }

  private static <T> Function<Chunk, Decoder<T>> nullAware(Function<Chunk, Decoder<T>> decoders) {
    return chunk -> NullAwareDecoder.of(chunk, decoders.apply(chunk));
  }

  private static <V> V converted(@Nullable V result, Object value) {
    if (result == null) {
      throw convertedToNull(value);
    }
    return result;
  }

  private static MappingException convertedToNull(Object value) {
    return new MappingException(
        "the conversion turned " + Printable.value(value) + " into null",
        "Convert every value to one that is not null, so that it can be told from a null.");
  }
}
