package io.arrowbic.internal.series;

import io.arrowbic.internal.bind.Binder;
import io.arrowbic.internal.bind.Binding;
import io.arrowbic.internal.bind.ItemEncoder;
import io.arrowbic.internal.data.ColumnData;
import io.arrowbic.internal.data.Fields;
import io.arrowbic.internal.kernel.Route;
import io.arrowbic.series.Series;
import io.arrowbic.value.ItemType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collections;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Evaluates a series to positions and values. */
public final class Evaluator {
  private final Expr expr;
  private final ColumnData data;
  private final Binder binder;
  private final Checker checker;

  private Evaluator(Expr expr, ColumnData data, Binder binder) {
    this.expr = expr;
    this.data = data;
    this.binder = binder;
    this.checker = new Checker(data.field(), new Operands(binder));
  }

  public static Outcome evaluate(Series series, ColumnData data, Binder binder) {
    return new Evaluator(Expressions.of(series), data, binder).evaluate();
  }

  private Outcome evaluate() {
    Evaluation.checkPositions(expr, data.size());
    Expr base = expr;
    while (base instanceof Expr.Where where) {
      base = where.operand();
    }
    // Values that are only passed on may be of any type.
    if (base instanceof Expr.Column column) {
      Route route = column.path().resolve(data.field());
      return new Outcome.Column(positions(presence(expr), (values, row) -> {}), route);
    } else if (base instanceof Expr.Constant constant) {
      int[] positions = positions(presence(expr), (values, row) -> {});
      return new Outcome.Given(positions, Collections.nCopies(positions.length, constant.value()));
    } else if (base instanceof Expr.Positions given) {
      int[] positions = positions(presence(expr), (values, row) -> {});
      return new Outcome.Given(
          positions, IntStream.of(positions).mapToObj(given.values()::get).toList());
    }
    return compute(checker.node(expr));
  }

  private Node presence(Expr part) {
    if (part instanceof Expr.Where where) {
      return checker.masked(presence(where.operand()), where);
    } else if (part instanceof Expr.Positions given) {
      NavigableMap<Integer, @Nullable Object> nulls = new TreeMap<>(given.values());
      nulls.replaceAll((position, value) -> null);
      return Operands.positions(new Expr.Positions(nulls));
    }
    return checker.node(new Expr.Constant(null));
  }

  private int[] positions(Node node, ObjIntConsumer<Values> action) {
    IntStream.Builder positions = IntStream.builder();
    Evaluation.batches(
        data,
        Evaluation.checked(
            expr,
            node,
            (batch, values) -> {
              for (int i = 0; i < values.count(); i++) {
                if (values.states[i] != Values.ABSENT) {
                  positions.add((int) batch.position() + i);
                  action.accept(values, i);
                }
              }
            }));
    return positions.build().toArray();
  }

  private Outcome compute(Node node) {
    Type type = node.type();
    if (type.kind() == Kind.NULL) {
      int[] positions = positions(node, (values, row) -> {});
      return new Outcome.Given(positions, Collections.nCopies(positions.length, null));
    }
    Binding<Object> binding = binder.declared(ItemType.of(javaClass(type)));
    try (ItemEncoder<Object> encoder = binding.newEncoder(0);
        ColumnData.Builder out = new ColumnData.Builder()) {
      int[] positions =
          positions(
              node,
              (values, row) -> {
                encoder.add(values.states[row] == Values.NULL ? null : javaValue(values, row));
                if (encoder.isFull()) {
                  out.add(encoder.finish());
                }
              });
      out.add(encoder.finish());
      return new Outcome.Computed(positions, out.build(field(type, binding.field())));
    }
  }

  private static Class<?> javaClass(Type type) {
    return switch (type.form()) {
      case DOUBLE -> type.wide() ? Double.class : Float.class;
      case BIG -> type.kind() == Kind.INTEGER ? BigInteger.class : BigDecimal.class;
      default ->
          type.kind() == Kind.BOOLEAN ? Boolean.class : type.wide() ? Long.class : Integer.class;
    };
  }

  private static Object javaValue(Values values, int row) {
    Type type = values.type;
    if (type.kind() == Kind.BOOLEAN) {
      return values.isTrue(row);
    } else if (type.form() == Form.BIG && type.kind() == Kind.INTEGER) {
      return ((BigDecimal) values.get(row)).toBigInteger();
    } else if (type.wide()) {
      return values.get(row);
    } else if (type.form() == Form.DOUBLE) {
      return (float) values.doubles[row];
    }
    return (int) values.longs[row];
  }

  /** Times are encoded as the longs that they are, and only then labelled. */
  private static Field field(Type type, Field encoded) {
    TimeUnit unit = Type.UNITS.get(type.scale() / 3);
    return switch (type.kind()) {
      case INSTANT -> Fields.withType(encoded, new ArrowType.Timestamp(unit, "UTC"));
      case DATE_TIME -> Fields.withType(encoded, new ArrowType.Timestamp(unit, null));
      case DURATION -> Fields.withType(encoded, new ArrowType.Duration(unit));
      default -> encoded;
    };
  }
}
