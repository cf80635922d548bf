package io.arrowbic.internal.series;

import io.arrowbic.internal.series.Expr.Operator;
import java.math.BigDecimal;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;

/** The four operations and the remainder, on numbers and times. */
final class Arithmetic {
  /** The sum of 1E+999999999 and 1 would have that many digits. */
  private static final long MAX_SCALE_GAP = 100_000;

  private Arithmetic() {}

  /** The operation on two operands, or null if their types do not allow it. */
  static @Nullable Node node(Operator operator, Node left, Node right) {
    Type type = resultType(operator, left.type(), right.type());
    return type == null
        ? null
        : new Node(
            type, batch -> apply(operator, type, left.evaluate(batch), right.evaluate(batch)));
  }

  private static @Nullable Type resultType(Operator operator, Type a, Type b) {
    if (a.kind() == Kind.NULL || b.kind() == Kind.NULL) {
      Type other = a.kind() == Kind.NULL ? b : a;
      return other.kind().isNumber() ? resultType(operator, other, other) : Type.NULL;
    } else if (!a.kind().isNumber() || !b.kind().isNumber()) {
      Kind kind = timeKind(operator, a.kind(), b.kind());
      int scale = Math.max(a.scale(), b.scale());
      return kind == null ? null : new Type(kind, Form.LONG, scale, true, null);
    } else if (a.kind() == Kind.FLOAT || b.kind() == Kind.FLOAT) {
      return Type.number(Kind.FLOAT, needsDouble(a) || needsDouble(b));
    } else if (a.kind() == Kind.DECIMAL || b.kind() == Kind.DECIMAL) {
      return Type.of(Kind.DECIMAL, Form.BIG);
    }
    return a.form() == Form.BIG || b.form() == Form.BIG
        ? Type.of(Kind.INTEGER, Form.BIG)
        : Type.number(Kind.INTEGER, a.wide() || b.wide());
  }

  private static boolean needsDouble(Type type) {
    return type.wide() && (type.kind() != Kind.INTEGER || type.form() == Form.BIG);
  }

  private static @Nullable Kind timeKind(Operator operator, Kind a, Kind b) {
    if (operator == Operator.PLUS && a == Kind.DURATION && isMovable(b)) {
      return b;
    } else if (operator != Operator.PLUS && operator != Operator.MINUS) {
      return null;
    } else if (isMovable(a) && b == Kind.DURATION) {
      return a;
    }
    return operator == Operator.MINUS && a == b && (isMovable(a) || a == Kind.TIME)
        ? Kind.DURATION
        : null;
  }

  private static boolean isMovable(Kind kind) {
    return kind == Kind.INSTANT || kind == Kind.DATE_TIME || kind == Kind.DURATION;
  }

  private static Values apply(Operator operator, Type type, Values a, Values b) {
    Values out = Values.combining(type, a, b);
    boolean divides = operator == Operator.DIV || operator == Operator.MOD;
    for (int i = 0; i < out.count(); i++) {
      if (out.states[i] != Values.PRESENT) {
        continue;
      }
      try {
        if (type.form() == Form.DOUBLE) {
          double result = floating(operator, asFloating(a, i, type), asFloating(b, i, type));
          out.doubles[i] = type.wide() ? result : (float) result;
        } else if (divides && isZero(b, i)) {
          out.states[i] = Values.DIVISION_BY_ZERO;
        } else if (type.form() == Form.BIG) {
          out.set(i, big(operator, type, a.type.exact(a.get(i)), b.type.exact(b.get(i))));
        } else if (isLongOfScale(a, type) && isLongOfScale(b, type)) {
          long result = integer(operator, a.longs[i], b.longs[i]);
          out.longs[i] = type.wide() ? result : Math.toIntExact(result);
        } else {
          BigDecimal result = big(operator, type, a.type.exact(a.get(i)), b.type.exact(b.get(i)));
          out.longs[i] = result.movePointRight(type.scale()).longValueExact();
        }
      } catch (ArithmeticException e) {
        out.states[i] = Values.OVERFLOW;
      }
    }
    return out;
  }

  private static boolean isLongOfScale(Values operand, Type result) {
    return operand.type.form() == Form.LONG && operand.type.scale() == result.scale();
  }

  private static boolean isZero(Values values, int row) {
    return values.type.form() == Form.LONG
        ? values.longs[row] == 0
        : ((BigDecimal) values.get(row)).signum() == 0;
  }

  private static double asFloating(Values values, int row, Type result) {
    if (values.type.form() == Form.DOUBLE) {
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

  private static BigDecimal big(Operator operator, Type type, BigDecimal a, BigDecimal b) {
    if (Math.abs((long) a.scale() - b.scale()) > MAX_SCALE_GAP) {
      throw new ArithmeticException();
    }
    return switch (operator) {
      case PLUS -> a.add(b);
      case MINUS -> a.subtract(b);
      case TIMES -> a.multiply(b);
      case DIV ->
          type.kind() == Kind.INTEGER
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
