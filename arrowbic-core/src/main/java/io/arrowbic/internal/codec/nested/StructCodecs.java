package io.arrowbic.internal.codec.nested;

import io.arrowbic.codec.Codec;
import io.arrowbic.codec.Decoder;
import io.arrowbic.codec.Encoder;
import io.arrowbic.error.MappingException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Codecs for structs whose members pass through an array of objects. */
public final class StructCodecs {
  private StructCodecs() {}

  /** A codec whose values hold an object for each child of the Field, in order. */
  public static Codec<@Nullable Object[]> codec(Field field, List<? extends Codec<?>> children) {
    IntFunction<String> steps = i -> "." + field.getChildren().get(i).getName();
    return Codec.of(
        field,
        buffers ->
            new StructEncoder<>(buffers, field, children) {
              @Override
              public void add(@Nullable Object[] values) {
                for (int i = 0; i < members.length; i++) {
                  try {
                    members[i].addNullable(values[i]);
                  } catch (RuntimeException e) {
                    throw MappingException.within(steps.apply(i), e);
                  }
                }
                countRow();
              }
            },
        chunk -> {
          List<Decoder<?>> decoders = new ArrayList<>(children.size());
          for (int i = 0; i < children.size(); i++) {
            decoders.add(children.get(i).decoder(chunk.children().get(i)));
          }
          return row -> {
            @Nullable Object[] values = new Object[decoders.size()];
            for (int i = 0; i < values.length; i++) {
              try {
                values[i] = decoders.get(i).get(row);
              } catch (RuntimeException e) {
                throw MappingException.within(steps.apply(i), e);
              }
            }
            return values;
          };
        });
  }

  /** Gives each of two columns its part of a value. */
  public interface PairWriter<T> {
    void write(T value, Encoder<Object> first, Encoder<Object> second);
  }

  /** Makes a value from a row of two columns. */
  public interface PairReader<T> {
    T read(Decoder<?> first, Decoder<?> second, int row);
  }

  /** The codec of a value that has two parts, which messages do not tell apart. */
  public static <T> Codec<T> pair(
      Field field, List<? extends Codec<?>> parts, PairWriter<T> writer, PairReader<T> reader) {
    return Codec.of(
        field,
        buffers ->
            new StructEncoder<>(buffers, field, parts) {
              @Override
              public void add(T value) {
                writer.write(value, members[0], members[1]);
                countRow();
              }
            },
        chunk -> {
          Decoder<?> first = parts.get(0).decoder(chunk.children().get(0));
          Decoder<?> second = parts.get(1).decoder(chunk.children().get(1));
          return row -> reader.read(first, second, row);
        });
  }

  /** A member that a value of the struct cannot be made without. */
  public static Object part(@Nullable Object value) {
    if (value == null) {
      throw new MappingException(
          "a part of the stored value is null", "Read the column into a record of its parts.");
    }
    return value;
  }

  /** The failure to write a class to a Field that it can only be read from. */
  public static MappingException readOnly() {
    return new MappingException(
        "the class does not have exactly the columns of the stored Field",
        "Convert the items with as(...), and write those.");
  }
}
