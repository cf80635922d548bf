package io.arrowbic.internal.compute.expr;

import io.arrowbic.internal.compute.expr.Expr.Operator;
import java.math.BigDecimal;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;

/** The four operations and the remainder, on numbers and times. */
final class Arithmetic {
  /** The sum of 1E+999999999 and 1 would have that many digits. */
  private static final long MAX_SCALE_GAP = 100_000;

  private Arithmetic() {}

  /** The operation on two operands, or null if their types do not allow it. */
  static @Nullable CompiledExpr node(Operator operator, CompiledExpr left, CompiledExpr right) {
    ValueType type = resultType(operator, left.type(), right.type());
    return type == null
        ? null
        : new CompiledExpr(
            type, batch -> apply(operator, type, left.evaluate(batch), right.evaluate(batch)));
  }

  private static @Nullable ValueType resultType(Operator operator, ValueType a, ValueType b) {
    if (a.kind() == ValueKind.NULL || b.kind() == ValueKind.NULL) {
      ValueType other = a.kind() == ValueKind.NULL ? b : a;
      return other.kind().isNumber() ? resultType(operator, other, other) : ValueType.NULL;
    } else if (!a.kind().isNumber() || !b.kind().isNumber()) {
      ValueKind kind = timeKind(operator, a.kind(), b.kind());
      int scale = Math.max(a.scale(), b.scale());
      return kind == null ? null : new ValueType(kind, ValueForm.LONG, scale, true, null);
    } else if (a.kind() == ValueKind.FLOAT || b.kind() == ValueKind.FLOAT) {
      return ValueType.number(ValueKind.FLOAT, needsDouble(a) || needsDouble(b));
    } else if (a.kind() == ValueKind.DECIMAL || b.kind() == ValueKind.DECIMAL) {
      return ValueType.of(ValueKind.DECIMAL, ValueForm.BIG);
    }
    return a.form() == ValueForm.BIG || b.form() == ValueForm.BIG
        ? ValueType.of(ValueKind.INTEGER, ValueForm.BIG)
        : ValueType.number(ValueKind.INTEGER, a.wide() || b.wide());
  }

  private static boolean needsDouble(ValueType type) {
    return type.wide() && (type.kind() != ValueKind.INTEGER || type.form() == ValueForm.BIG);
  }

  private static @Nullable ValueKind timeKind(Operator operator, ValueKind a, ValueKind b) {
    if (operator == Operator.PLUS && a == ValueKind.DURATION && isMovable(b)) {
      return b;
    } else if (operator != Operator.PLUS && operator != Operator.MINUS) {
      return null;
    } else if (isMovable(a) && b == ValueKind.DURATION) {
      return a;
    }
    return operator == Operator.MINUS && a == b && (isMovable(a) || a == ValueKind.TIME)
        ? ValueKind.DURATION
        : null;
  }

  private static boolean isMovable(ValueKind kind) {
    return kind == ValueKind.INSTANT || kind == ValueKind.DATE_TIME || kind == ValueKind.DURATION;
  }

  private static ValueBatch apply(Operator operator, ValueType type, ValueBatch a, ValueBatch b) {
    ValueBatch out = ValueBatch.combining(type, a, b);
    boolean divides = operator == Operator.DIV || operator == Operator.MOD;
    for (int i = 0; i < out.count(); i++) {
      if (out.states[i] != ValueBatch.PRESENT) {
        continue;
      }
      try {
        if (type.form() == ValueForm.DOUBLE) {
          double result = floating(operator, asFloating(a, i, type), asFloating(b, i, type));
          out.doubles[i] = type.wide() ? result : (float) result;
        } else if (divides && isZero(b, i)) {
          out.states[i] = ValueBatch.DIVISION_BY_ZERO;
        } else if (type.form() == ValueForm.BIG) {
          out.set(i, big(operator, type, a.type.exact(a.get(i)), b.type.exact(b.get(i))));
        } else if (isLongOfScale(a, type) && isLongOfScale(b, type)) {
          long result = integer(operator, a.longs[i], b.longs[i]);
          out.longs[i] = type.wide() ? result : Math.toIntExact(result);
        } else {
          BigDecimal result = big(operator, type, a.type.exact(a.get(i)), b.type.exact(b.get(i)));
          out.longs[i] = result.movePointRight(type.scale()).longValueExact();
        }
      } catch (ArithmeticException e) {
        out.states[i] = ValueBatch.OVERFLOW;
      }
    }
    return out;
  }

  private static boolean isLongOfScale(ValueBatch operand, ValueType result) {
    return operand.type.form() == ValueForm.LONG && operand.type.scale() == result.scale();
  }

  private static boolean isZero(ValueBatch values, int row) {
    return values.type.form() == ValueForm.LONG
        ? values.longs[row] == 0
        : ((BigDecimal) values.get(row)).signum() == 0;
  }

  private static double asFloating(ValueBatch values, int row, ValueType result) {
    if (values.type.form() == ValueForm.DOUBLE) {
      return values.doubles[row];
    } else if (!isLongOfScale(values, result)) {
      return values.type.exact(values.get(row)).doubleValue();
    } else if (result.wide()) {
      return (double) values.longs[row];
    }
    return (float) values.longs[row];
  }

  private static double floating(Operator operator, double a, double b) {
    return switch (operator) {
      case PLUS -> a + b;
      case MINUS -> a - b;
      case TIMES -> a * b;
      case DIV -> a / b;
      case MOD -> a % b;
    };
  }

  private static long integer(Operator operator, long a, long b) {
    return switch (operator) {
      case PLUS -> Math.addExact(a, b);
      case MINUS -> Math.subtractExact(a, b);
      case TIMES -> Math.multiplyExact(a, b);
      case DIV -> b == -1 ? Math.negateExact(a) : a / b;
      case MOD -> a % b;
    };
  }

  private static BigDecimal big(Operator operator, ValueType type, BigDecimal a, BigDecimal b) {
    if (Math.abs((long) a.scale() - b.scale()) > MAX_SCALE_GAP) {
      throw new ArithmeticException();
    }
    return switch (operator) {
      case PLUS -> a.add(b);
      case MINUS -> a.subtract(b);
      case TIMES -> a.multiply(b);
      case DIV ->
          type.kind() == ValueKind.INTEGER
              ? new BigDecimal(a.toBigInteger().divide(b.toBigInteger()))
              : quotient(a, b);
      case MOD -> a.remainder(b);
    };
  }

  private static BigDecimal quotient(BigDecimal a, BigDecimal b) {
    // A long dividend keeps its digits, so that dividing by 1 or 10 never rounds.
    int digits = Math.max(MathContext.DECIMAL128.getPrecision(), a.precision());
    return a.divide(b, new MathContext(digits, MathContext.DECIMAL128.getRoundingMode()));
  }
}
