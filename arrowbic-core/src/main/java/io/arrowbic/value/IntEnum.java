package io.arrowbic.value;

/** An enum that is stored as a number, as Python's {@code IntEnum} is. */
public interface IntEnum {
  /** Returns the number that stands for this constant, which no other constant may have. */
  long value();
}
