package io.arrowbic.internal.series;

import io.arrowbic.internal.kernel.Cells;
import io.arrowbic.internal.series.Expr.Connective;
import java.util.Set;

/** The operations on truth values and on the states of rows, by SQL's rules for null. */
final class Logic {
  private Logic() {}

  static Values connect(Connective connective, Values a, Values b) {
    long decisive = connective == Connective.OR ? 1 : 0;
    Values out = Values.combining(Type.BOOLEAN, a, b);
    for (int i = 0; i < out.count(); i++) {
      boolean decided =
          (a.states[i] == Values.PRESENT && a.longs[i] == decisive)
              || (b.states[i] == Values.PRESENT && b.longs[i] == decisive);
      out.longs[i] = decided ? decisive : 1 - decisive;
      // One side can guard the other, as in b.ne(0).and(a.div(b).gt(1)).
      if (decided && out.states[i] != Values.ABSENT) {
        out.states[i] = Values.PRESENT;
      }
    }
    return out;
  }

  static Values not(Values in) {
    Values out = new Values(Type.BOOLEAN, in.states);
    for (int i = 0; i < out.count(); i++) {
      out.longs[i] = 1 - in.longs[i];
    }
    return out;
  }

  static Values isNull(Values in) {
    Values out = new Values(Type.BOOLEAN, in.states);
    for (int i = 0; i < out.count(); i++) {
      if (out.states[i] == Values.NULL) {
        out.set(i, 1L);
      }
    }
    return out;
  }

  /** Only which cells are null, for a column whose values need not be read. */
  static Values presence(Cells cells) {
    Values out = new Values(Type.BOOLEAN, new byte[cells.count()]);
    for (int i = 0; i < out.count(); i++) {
      out.states[i] = cells.position(i) == Cells.NULL ? Values.NULL : Values.PRESENT;
    }
    return out;
  }

  static Values where(Values in, Values mask) {
    for (int i = 0; i < in.count(); i++) {
      byte state = mask.states[i];
      if (state > Values.NULL) {
        in.states[i] = (byte) Math.max(in.states[i], state);
      } else if (!mask.isTrue(i)) {
        in.states[i] = Values.ABSENT;
      }
    }
    return in;
  }

  static Values isIn(Values in, Set<Object> members, boolean hasNull) {
    Values out = new Values(Type.BOOLEAN, in.states);
    for (int i = 0; i < out.count(); i++) {
      if (out.states[i] == Values.PRESENT && members.contains(in.get(i))) {
        out.longs[i] = 1;
      } else if (out.states[i] == Values.PRESENT && hasNull) {
        out.states[i] = Values.NULL;
      }
    }
    return out;
  }
}
