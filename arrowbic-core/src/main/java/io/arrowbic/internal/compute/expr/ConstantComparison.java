package io.arrowbic.internal.compute.expr;

import io.arrowbic.internal.column.chunk.ChunkView;
import io.arrowbic.internal.column.chunk.LeafPositions;
import io.arrowbic.internal.column.field.ColumnRoute;
import io.arrowbic.internal.column.field.Layouts;
import io.arrowbic.internal.column.field.Shape;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * Compares a column with constants where its values lie. The loops make no object for a value, and
 * have no branch on the outcome.
 */
final class ConstantComparison {
  /** Picks among cells that are of one type, and passes over the null ones. */
  private interface Kernel {
    int select(LeafPositions cells, int[] out);
  }

  private ConstantComparison() {}

  /**
   * Whether each value's sign is among {@code signs}; null if the column has to be decoded for
   * that.
   */
  static @Nullable CompiledExpr comparison(
      ColumnRoute route, ValueType type, ComparedLiteral probe, int signs) {
    ColumnRoute storage = type.storage(route);
    if (probe.nearest() instanceof byte[] bytes
        && type.kind() != ValueKind.OTHER
        && probe.sign() == Signs.EQUAL) {
      return node(storage, bytes(new ComparedBytes(bytes), signs));
    } else if (probe.nearest() == null || !isNumber(storage, type)) {
      return null;
    }
    // The keys that tie with the literal. For a double, both zeros do.
    long low =
        key(probe.nearest() instanceof Double number && number == 0 ? -0.0 : probe.nearest());
    long high =
        key(probe.nearest() instanceof Double number && number == 0 ? 0.0 : probe.nearest());
    boolean floating = type.form() == ValueForm.DOUBLE;
    // A comparison is one range of keys, or for "not equal", which takes in NaN, all but one range.
    boolean outside = (signs & Signs.UNORDERED) != 0;
    int inside = outside ? ~signs : signs;
    boolean ties = (inside & probe.sign()) != 0;
    boolean less = (inside & Signs.LESS) != 0;
    boolean greater = (inside & Signs.GREATER) != 0;
    if (!ties && (less ? low == Long.MIN_VALUE : high == Long.MAX_VALUE)) {
      return null;
    }
    long first =
        less ? (floating ? key(Double.NEGATIVE_INFINITY) : Long.MIN_VALUE) : ties ? low : high + 1;
    long last =
        greater
            ? (floating ? key(Double.POSITIVE_INFINITY) : Long.MAX_VALUE)
            : ties ? high : low - 1;
    return first > last
        ? null
        : node(
            storage, (cells, out) -> inRange(cells, floating, first, last, outside ? 1 : 0, out));
  }

  /**
   * Whether each value is one of some, none of them null; null if the column has to be decoded for
   * that.
   */
  static @Nullable CompiledExpr isIn(ColumnRoute route, ValueType type, Set<Object> members) {
    ColumnRoute storage = type.storage(route);
    if (type.form() == ValueForm.BYTES && type.kind() != ValueKind.OTHER) {
      ComparedBytes[] values =
          members.stream()
              .map(member -> new ComparedBytes((byte[]) member))
              .toArray(ComparedBytes[]::new);
      KeyTable table = new KeyTable(Stream.of(values).mapToLong(ComparedBytes::key).toArray());
      return node(
          storage,
          (cells, out) -> {
            ChunkView view = cells.view();
            int kept = 0;
            for (int i = 0; i < cells.count(); i++) {
              int at = cells.position(i);
              int member =
                  at == LeafPositions.NULL
                      ? KeyTable.NONE
                      : table.first(ComparedBytes.key(view, at));
              while (member != KeyTable.NONE && values[member].signOf(view, at) != Signs.EQUAL) {
                member = table.next(member);
              }
              out[kept] = i;
              kept += ~member >>> 31;
            }
            return kept;
          });
    } else if (type.form() != ValueForm.LONG || !isNumber(storage, type)) {
      return null;
    }
    KeyTable table = new KeyTable(members.stream().mapToLong(ConstantComparison::key).toArray());
    return node(
        storage,
        (cells, out) -> {
          long[] keys = keys(cells, false);
          int kept = 0;
          for (int i = 0; i < keys.length; i++) {
            out[kept] = i;
            kept += ~(table.first(keys[i]) | cells.position(i)) >>> 31;
          }
          return kept;
        });
  }

  private static boolean isNumber(ColumnRoute storage, ValueType type) {
    Field field = Layouts.decoded(storage.leaf());
    return type.form() == ValueForm.DOUBLE
        ? Shape.width(field) >= Float.BYTES
        : OperandReader.isSigned(type, field);
  }

  private static CompiledExpr node(ColumnRoute storage, Kernel kernel) {
    return new CompiledExpr(
        ValueType.BOOLEAN,
        batch -> {
          LeafPositions cells = OperandReader.cells(storage, batch);
          ValueBatch values = ThreeValuedLogic.presence(cells);
          int[] rows = new int[cells.count()];
          for (int i = kernel.select(cells, rows) - 1; i >= 0; i--) {
            values.longs[rows[i]] = 1;
          }
          return values;
        },
        (batch, out) -> kernel.select(OperandReader.cells(storage, batch), out));
  }

  private static Kernel bytes(ComparedBytes literal, int signs) {
    boolean ordered = ((signs & Signs.LESS) == 0) != ((signs & Signs.GREATER) == 0);
    return (cells, out) -> {
      ChunkView view = cells.view();
      int kept = 0;
      for (int i = 0; i < cells.count(); i++) {
        int at = cells.position(i);
        if (at != LeafPositions.NULL) {
          int sign =
              ordered ? literal.signOf(view, at) : literal.equalsValue(view, at) * Signs.EQUAL;
          out[kept] = i;
          // With no order asked for, any sign but that of equal will do.
          kept += -((sign | ((sign - 1) >>> 31)) & signs) >>> 31;
        }
      }
      return kept;
    };
  }

  /** A number whose signed order is that of the values. */
  private static long key(Object value) {
    return value instanceof Double number ? ordered(Double.doubleToLongBits(number)) : (Long) value;
  }

  private static long ordered(long bits) {
    return bits ^ ((bits >> 63) >>> 1);
  }

  private static long[] keys(LeafPositions cells, boolean floating) {
    ChunkView view = cells.view();
    long[] keys = new long[cells.count()];
    if (cells.isRange()) {
      view.buffer(0).getIntegers(cells.position(0), keys, keys.length, view.width());
    } else if (view.chunk().length() > 0) {
      for (int i = 0; i < keys.length; i++) {
        keys[i] = view.integer(Math.max(0, cells.position(i)));
      }
    }
    for (int i = 0; floating && view.width() == Float.BYTES && i < keys.length; i++) {
      keys[i] = Double.doubleToRawLongBits(Float.intBitsToFloat((int) keys[i]));
    }
    return keys;
  }

  private static int inRange(
      LeafPositions cells, boolean floating, long first, long last, int outside, int[] out) {
    long[] keys = keys(cells, floating);
    long flip = floating ? Long.MAX_VALUE : 0;
    long span = last - first;
    // The borrow of an unsigned subtraction. This loop runs on vectors, and the next has little to
    // do.
    for (int i = 0; i < keys.length; i++) {
      long offset = (keys[i] ^ ((keys[i] >> 63) & flip)) - first;
      keys[i] = ((~span & offset) | (~(span ^ offset) & (span - offset))) >>> 63;
    }
    int inside = 1 - outside;
    int kept = 0;
    if (cells.isRange()) {
      for (int i = 0; i < keys.length; i++) {
        out[kept] = i;
        kept += (int) keys[i] ^ inside;
      }
    } else {
      for (int i = 0; i < keys.length; i++) {
        out[kept] = i;
        kept += ((int) keys[i] ^ inside) & (~cells.position(i) >>> 31);
      }
    }
    return kept;
  }
}
