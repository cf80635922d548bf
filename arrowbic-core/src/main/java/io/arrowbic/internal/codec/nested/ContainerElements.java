package io.arrowbic.internal.codec.nested;

import io.arrowbic.codec.Decoder;
import io.arrowbic.codec.Encoder;
import io.arrowbic.error.MappingException;

/** Moves the elements of one kind of container to and from the child of a list. */
public interface ContainerElements<C> {
  /** Appends the elements, and returns how many they were. */
  int write(C container, Encoder<Object> encoder);

  C read(Decoder<Object> decoder, int from, int size);

  /** The failure of an element, with its index on the path. */
  static MappingException at(int index, RuntimeException failure) {
    return MappingException.within("[" + index + "]", failure);
  }
}
