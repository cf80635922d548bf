package io.arrowbic.internal.compute.expr;

import io.arrowbic.internal.column.chunk.LeafPositions;
import io.arrowbic.internal.compute.expr.Expr.Connective;
import java.util.Arrays;

/** The operations on truth values and on the states of rows, by SQL's rules for null. */
final class ThreeValuedLogic {
  private ThreeValuedLogic() {}

  static ValueBatch connect(Connective connective, ValueBatch a, ValueBatch b) {
    long decisive = connective == Connective.OR ? 1 : 0;
    ValueBatch out = ValueBatch.combining(ValueType.BOOLEAN, a, b);
    for (int i = 0; i < out.count(); i++) {
      boolean decided =
          (a.states[i] == ValueBatch.PRESENT && a.longs[i] == decisive)
              || (b.states[i] == ValueBatch.PRESENT && b.longs[i] == decisive);
      out.longs[i] = decided ? decisive : 1 - decisive;
      // One side can guard the other, as in b.ne(0).and(a.div(b).gt(1)).
      if (decided && out.states[i] != ValueBatch.ABSENT) {
        out.states[i] = ValueBatch.PRESENT;
      }
    }
    return out;
  }

  /**
   * The rows where both conditions are true, or either. Those that the first has settled are spared
   * the second.
   */
  static CompiledExpr.Selector selector(
      Connective connective, CompiledExpr left, CompiledExpr right) {
    return (batch, out) -> {
      int[] first = new int[batch.count()];
      int count = left.select(batch, first);
      if (connective == Connective.OR) {
        return either(first, count, out, right.select(batch, out), batch.count());
      }
      int[] given = batch.chosen();
      int[] chosen =
          given == null ? first : Arrays.stream(first, 0, count).map(i -> given[i]).toArray();
      int kept =
          count == 0
              ? 0
              : right.select(
                  new CompiledExpr.Batch(
                      batch.items(), batch.from(), count, batch.position(), chosen),
                  out);
      for (int i = 0; i < kept; i++) {
        out[i] = first[out[i]];
      }
      return kept;
    };
  }

  private static int either(int[] first, int firstCount, int[] out, int secondCount, int rows) {
    byte[] marks = new byte[rows];
    for (int i = 0; i < firstCount; i++) {
      marks[first[i]] = 1;
    }
    for (int i = 0; i < secondCount; i++) {
      marks[out[i]] = 1;
    }
    int kept = 0;
    for (int i = 0; i < rows; i++) {
      out[kept] = i;
      kept += marks[i];
    }
    return kept;
  }

  static ValueBatch not(ValueBatch in) {
    ValueBatch out = new ValueBatch(ValueType.BOOLEAN, in.states);
    for (int i = 0; i < out.count(); i++) {
      out.longs[i] = 1 - in.longs[i];
    }
    return out;
  }

  static ValueBatch isNull(ValueBatch in) {
    ValueBatch out = new ValueBatch(ValueType.BOOLEAN, in.states);
    for (int i = 0; i < out.count(); i++) {
      if (out.states[i] == ValueBatch.NULL) {
        out.set(i, 1L);
      }
    }
    return out;
  }

  /** Only which cells are null, for a column whose values need not be read. */
  static ValueBatch presence(LeafPositions cells) {
    ValueBatch out = new ValueBatch(ValueType.BOOLEAN, new byte[cells.count()]);
    for (int i = 0; !cells.isRange() && i < out.count(); i++) {
      out.states[i] = (byte) (ValueBatch.NULL * (cells.position(i) >>> 31));
    }
    return out;
  }

  static ValueBatch where(ValueBatch in, ValueBatch mask) {
    for (int i = 0; i < in.count(); i++) {
      byte state = mask.states[i];
      if (state > ValueBatch.NULL) {
        in.states[i] = (byte) Math.max(in.states[i], state);
      } else if (!mask.isTrue(i)) {
        in.states[i] = ValueBatch.ABSENT;
      }
    }
    return in;
  }
}
