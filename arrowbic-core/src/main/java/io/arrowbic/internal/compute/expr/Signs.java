package io.arrowbic.internal.compute.expr;

/** The outcomes of comparing two values, as bits, so that a set of them is an int. */
final class Signs {
  static final int LESS = 1;
  static final int EQUAL = 2;
  static final int GREATER = 4;

  /** One of the two is NaN. */
  static final int UNORDERED = 8;

  private Signs() {}

  static int of(int comparison) {
    return comparison < 0 ? LESS : comparison > 0 ? GREATER : EQUAL;
  }

  static int of(double a, double b) {
    int sign = (a < b ? LESS : 0) | (a == b ? EQUAL : 0) | (a > b ? GREATER : 0);
    return sign == 0 ? UNORDERED : sign;
  }

  /** Compares one row of two operands exactly, whatever their forms and scales. */
  static int of(ValueBatch a, ValueBatch b, int row) {
    ValueForm form = a.type.form();
    if (form == b.type.form() && (form != ValueForm.LONG || a.type.scale() == b.type.scale())) {
      return switch (form) {
        case LONG -> of(Long.compare(a.longs[row], b.longs[row]));
        case DOUBLE -> of(a.doubles[row], b.doubles[row]);
        case BIG, BYTES, OBJECT -> of(form.compare(a.get(row), b.get(row)));
      };
    }
    double left = form == ValueForm.DOUBLE ? a.doubles[row] : 0;
    double right = b.type.form() == ValueForm.DOUBLE ? b.doubles[row] : 0;
    return Double.isFinite(left) && Double.isFinite(right)
        ? of(a.type.exact(a.get(row)).compareTo(b.type.exact(b.get(row))))
        : of(left, right);
  }
}
