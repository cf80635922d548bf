package io.arrowbic.internal.compute.expr;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * A literal brought into a column's own form, so that comparing is fast and still exact.
 *
 * @param nearest the column value next to the literal; absent if every value compares alike
 * @param sign how that value, or every value, compares with the literal
 */
record ComparedLiteral(ValueForm form, @Nullable Object nearest, int sign) {
  static ComparedLiteral of(ValueType column, Literal given) {
    Literal literal = given.beside(column);
    ValueForm form = column.form();
    Object value = literal.value();
    if (value instanceof Double number && !literal.isFinite()) {
      boolean held = form == ValueForm.DOUBLE && !number.isNaN();
      return held
          ? new ComparedLiteral(form, number, Signs.EQUAL)
          : new ComparedLiteral(form, null, Signs.of(0, number));
    } else if (form == ValueForm.BYTES) {
      return new ComparedLiteral(form, value, Signs.EQUAL);
    }
    BigDecimal exact = literal.type().exact(value);
    if (form == ValueForm.BIG) {
      return new ComparedLiteral(form, exact, Signs.EQUAL);
    } else if (form == ValueForm.DOUBLE) {
      double nearest = value instanceof Double number ? number : exact.doubleValue();
      return new ComparedLiteral(
          form,
          nearest,
          Double.isFinite(nearest)
              ? Signs.of(new BigDecimal(nearest).compareTo(exact))
              : Signs.of(nearest, 0));
    }
    if (exact.compareTo(column.exact(Long.MAX_VALUE)) > 0) {
      return new ComparedLiteral(form, null, Signs.LESS);
    } else if (exact.compareTo(column.exact(Long.MIN_VALUE)) < 0) {
      return new ComparedLiteral(form, null, Signs.GREATER);
    }
    // Rounding 1E-999999999 would build a number with that many digits.
    long nearest =
        exact.abs().compareTo(column.exact(1L)) < 0
            ? 0
            : exact.setScale(column.scale(), RoundingMode.DOWN).unscaledValue().longValueExact();
    return new ComparedLiteral(form, nearest, Signs.of(column.exact(nearest).compareTo(exact)));
  }

  /** The column value that equals the literal, if there can be one. */
  @Nullable Object match() {
    return sign == Signs.EQUAL ? nearest : null;
  }

  /** How a boxed column value compares with the literal. */
  int signOf(Object value) {
    if (value instanceof Double number && number.isNaN()) {
      return Signs.UNORDERED;
    }
    int comparison = nearest == null ? 0 : form.compare(value, nearest);
    return comparison == 0 ? sign : Signs.of(comparison);
  }

  /** Whether each value's sign is among {@code signs}. */
  ValueBatch test(ValueBatch column, int signs) {
    ValueBatch out = new ValueBatch(ValueType.BOOLEAN, column.states);
    long[] truth = out.longs;
    // With the tie decided up front, these loops have no branch that depends on the data.
    long ifLess = (signs & Signs.LESS) == 0 ? 0 : 1;
    long ifTied = (signs & sign) == 0 ? 0 : 1;
    long ifGreater = (signs & Signs.GREATER) == 0 ? 0 : 1;
    if (nearest instanceof Long boxed) {
      long bound = boxed;
      for (int i = 0; i < truth.length; i++) {
        long value = column.longs[i];
        truth[i] =
            (value < bound ? ifLess : 0)
                | (value == bound ? ifTied : 0)
                | (value > bound ? ifGreater : 0);
      }
    } else if (nearest instanceof Double boxed) {
      double bound = boxed;
      long ifNan = (signs & Signs.UNORDERED) == 0 ? 0 : 1;
      for (int i = 0; i < truth.length; i++) {
        double value = column.doubles[i];
        truth[i] =
            (value < bound ? ifLess : 0)
                | (value == bound ? ifTied : 0)
                | (value > bound ? ifGreater : 0)
                | (Double.isNaN(value) ? ifNan : 0);
      }
    } else {
      for (int i = 0; i < truth.length; i++) {
        truth[i] =
            out.states[i] == ValueBatch.PRESENT && (signOf(column.get(i)) & signs) != 0 ? 1 : 0;
      }
    }
    return out;
  }
}
