package io.arrowbic.internal.codec.nested;

import io.arrowbic.codec.Decoder;
import io.arrowbic.codec.Encoder;
import io.arrowbic.internal.codec.leaf.FloatCodecs;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** The elements of a Java array, with no boxing of primitives. */
public record ArrayElements(Class<?> component) implements ContainerElements<Object> {
  @Override
  public int write(Object array, Encoder<Object> encoder) {
    int i = 0;
    try {
      if (array instanceof Object[] values) {
        for (; i < values.length; i++) {
          encoder.addNullable(values[i]);
        }
      } else if (array instanceof float[] values) {
        for (i = FloatCodecs.addAll(encoder, values) ? values.length : 0; i < values.length; i++) {
          encoder.addFloat(values[i]);
        }
      } else if (array instanceof double[] values) {
        for (; i < values.length; i++) {
          encoder.addDouble(values[i]);
        }
      } else if (array instanceof int[] values) {
        for (; i < values.length; i++) {
          encoder.addInt(values[i]);
        }
      } else if (array instanceof long[] values) {
        for (; i < values.length; i++) {
          encoder.addLong(values[i]);
        }
      } else if (array instanceof byte[] values) {
        for (; i < values.length; i++) {
          encoder.add(values[i]);
        }
      } else {
        for (int length = Array.getLength(array); i < length; i++) {
          encoder.add(Array.get(array, i));
        }
      }
      return i;
    } catch (RuntimeException e) {
      throw ContainerElements.at(i, e);
    }
  }

  @Override
  public Object read(Decoder<Object> decoder, int from, int size) {
    Object array = component == float.class ? new float[size] : Array.newInstance(component, size);
    int i = 0;
    try {
      if (array instanceof float[] values) {
        for (i = FloatCodecs.getAll(decoder, from, values) ? size : 0; i < size; i++) {
          values[i] = decoder.getFloat(from + i);
        }
      } else if (array instanceof double[] values) {
        for (; i < size; i++) {
          values[i] = decoder.getDouble(from + i);
        }
      } else if (array instanceof int[] values) {
        for (; i < size; i++) {
          values[i] = decoder.getInt(from + i);
        }
      } else if (array instanceof long[] values) {
        for (; i < size; i++) {
          values[i] = decoder.getLong(from + i);
        }
      } else if (array instanceof byte[] values) {
        for (; i < size; i++) {
          values[i] = (byte) decoder.getInt(from + i);
        }
      } else if (array instanceof short[] values) {
        for (; i < size; i++) {
          values[i] = (short) decoder.getInt(from + i);
        }
      } else if (array instanceof char[] values) {
        for (; i < size; i++) {
          values[i] = (char) decoder.getInt(from + i);
        }
      } else if (array instanceof boolean[] values) {
        for (; i < size; i++) {
          values[i] = decoder.getBoolean(from + i);
        }
      } else {
        for (@Nullable Object[] values = (Object[]) array; i < size; i++) {
          values[i] = decoder.get(from + i);
        }
      }
      return array;
    } catch (RuntimeException e) {
      throw ContainerElements.at(i, e);
    }
  }
}
