package io.arrowbic.internal.codec.nested;

import io.arrowbic.codec.Decoder;
import io.arrowbic.error.MappingException;

/** The parent of the decoder that {@link RowClasses} generates for a class. */
abstract class RowDecoder implements Decoder<Object> {
  /** Stands for the member at fault while the constructor runs. */
  static final int CONSTRUCTOR = -1;

  final Decoder<?>[] members;
  private final RowClasses.Reading plan;

  RowDecoder(Decoder<?>[] members, RowClasses.Reading plan) {
    this.members = members;
    this.plan = plan;
  }

  final RuntimeException failure(Throwable cause, int member) {
    return member == CONSTRUCTOR
        ? new MappingException(
            "the constructor of "
                + plan.type().getSimpleName()
                + " refused the stored values ("
                + cause
                + ")",
            "Mend the data, or read it into a class that accepts them.",
            cause)
        : MappingException.within("." + plan.names().get(member), cause);
  }
}
