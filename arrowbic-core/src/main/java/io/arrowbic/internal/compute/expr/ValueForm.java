package io.arrowbic.internal.compute.expr;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;

/** How values are held while a series is evaluated. */
public enum ValueForm implements Comparator<Object> {
  /** A {@code Long}, to be divided by ten to the power of the type's scale. */
  LONG,
  DOUBLE,
  /** A {@code BigDecimal}. */
  BIG,
  /** A {@code byte[]}. */
  BYTES,

  /** A {@link Compared}. */
  OBJECT;

  /** A value of a type that has a comparator. */
  record Compared(Object value, Comparator<Object> order) {}

  /** The order of two boxed values of this form, of one scale. The two zeros are equal. */
  @Override
  public int compare(Object a, Object b) {
    return switch (this) {
      case LONG -> Long.compare((Long) a, (Long) b);
      case DOUBLE -> Double.compare((Double) a + 0.0, (Double) b + 0.0);
      case BIG -> ((BigDecimal) a).compareTo((BigDecimal) b);
      case OBJECT -> ((Compared) a).order.compare(((Compared) a).value, ((Compared) b).value);
      case BYTES -> Arrays.compareUnsigned((byte[]) a, (byte[]) b);
    };
  }
}
