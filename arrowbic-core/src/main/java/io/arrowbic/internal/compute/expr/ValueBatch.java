package io.arrowbic.internal.compute.expr;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What a series comes to for a batch of rows. Whoever receives it may overwrite it. */
final class ValueBatch {
  // A row's state. Where operands differ, the highest wins, so that a row which a mask leaves out
  // raises no error.
  static final byte PRESENT = 0;
  static final byte NULL = 1;
  static final byte OVERFLOW = 2;
  static final byte DIVISION_BY_ZERO = 3;
  static final byte ABSENT = 4;

  final ValueType type;
  final byte[] states;
  final long[] longs;
  final double[] doubles;
  private final Object[] objects;

  ValueBatch(ValueType type, byte[] states) {
    this.type = type;
    this.states = states;
    this.longs = new long[type.form() == ValueForm.LONG ? states.length : 0];
    this.doubles = new double[type.form() == ValueForm.DOUBLE ? states.length : 0];
    this.objects = new Object[states.length - longs.length - doubles.length];
  }

  static ValueBatch filled(ValueType type, int count, byte state) {
    byte[] states = new byte[count];
    Arrays.fill(states, state);
    return new ValueBatch(type, states);
  }

  /** Room for the result of an operation on two operands. */
  static ValueBatch combining(ValueType type, ValueBatch left, ValueBatch right) {
    byte[] states = new byte[left.count()];
    for (int i = 0; i < states.length; i++) {
      states[i] = (byte) Math.max(left.states[i], right.states[i]);
    }
    return new ValueBatch(type, states);
  }

  int count() {
    return states.length;
  }

  boolean isTrue(int row) {
    return states[row] == PRESENT && longs[row] != 0;
  }

  /** Puts the rows that are true at the start of {@code out}, and returns their number. */
  int select(int[] out) {
    int kept = 0;
    for (int i = 0; i < states.length; i++) {
      out[kept] = i;
      kept += (int) longs[i] & ((states[i] - 1) >>> 31);
    }
    return kept;
  }

  /** The value of a row that has one, boxed as its {@link ValueForm} says. */
  Object get(int row) {
    return switch (type.form()) {
      case LONG -> Long.valueOf(longs[row]);
      case DOUBLE -> Double.valueOf(doubles[row]);
      case BIG, BYTES, OBJECT -> objects[row];
    };
  }

  void set(int row, @Nullable Object value) {
    states[row] = value == null ? NULL : PRESENT;
    if (value instanceof Long number) {
      longs[row] = number;
    } else if (value instanceof Double number) {
      doubles[row] = number;
    } else if (value != null) {
      objects[row] = value;
    }
  }
}
