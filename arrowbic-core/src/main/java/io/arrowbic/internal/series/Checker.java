package io.arrowbic.internal.series;

import io.arrowbic.internal.kernel.Layouts;
import io.arrowbic.internal.kernel.Route;
import io.arrowbic.internal.series.Expr.Relation;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.Set;
import org.apache.arrow.vector.types.pojo.Field;

/** Checks an expression against the items' Field, and turns it into nodes. */
final class Checker {
  private final Field items;
  private final Operands operands;

  Checker(Field items, Operands operands) {
    this.items = items;
    this.operands = operands;
  }

  Node node(Expr expr) {
    if (expr instanceof Expr.Column column) {
      return Stored.node(route(column));
    } else if (expr instanceof Expr.Constant constant) {
      Object value = constant.value();
      return value == null ? nulls(Type.NULL) : Operands.literal(expr, value).node();
    } else if (expr instanceof Expr.Positions positions) {
      return Operands.positions(positions);
    } else if (expr instanceof Expr.Calculation calculation) {
      return calculate(calculation);
    } else if (expr instanceof Expr.Comparison comparison) {
      return compare(comparison);
    } else if (expr instanceof Expr.In in) {
      Node operand = node(in.operand());
      Set<Object> members =
          operand.type().kind() == Kind.NULL ? Set.of() : operands.members(in, operand.type());
      boolean hasNull = in.values().contains(null);
      return new Node(Type.BOOLEAN, batch -> Logic.isIn(operand.evaluate(batch), members, hasNull));
    } else if (expr instanceof Expr.IsNull test) {
      Node operand = presence(test.operand());
      return new Node(Type.BOOLEAN, batch -> Logic.isNull(operand.evaluate(batch)));
    } else if (expr instanceof Expr.Not not) {
      Node operand = condition(not.operand());
      return new Node(Type.BOOLEAN, batch -> Logic.not(operand.evaluate(batch)));
    } else if (expr instanceof Expr.Logic logic) {
      Node left = condition(logic.left());
      Node right = condition(logic.right());
      return new Node(
          Type.BOOLEAN,
          batch -> Logic.connect(logic.connective(), left.evaluate(batch), right.evaluate(batch)));
    }
    Expr.Where where = (Expr.Where) expr;
    return masked(node(where.operand()), where);
  }

  /** A node whose states are those of the expression, and whose values may be missing. */
  Node presence(Expr expr) {
    if (expr instanceof Expr.Column column) {
      Route route = route(column);
      return new Node(Type.BOOLEAN, batch -> Logic.presence(Stored.cells(route, batch)));
    }
    return expr instanceof Expr.Where where ? masked(presence(where.operand()), where) : node(expr);
  }

  Node masked(Node operand, Expr.Where where) {
    Node mask = condition(where.mask());
    return new Node(
        operand.type(), batch -> Logic.where(operand.evaluate(batch), mask.evaluate(batch)));
  }

  Node condition(Expr expr) {
    Node node = node(expr);
    Kind kind = node.type().kind();
    if (kind != Kind.BOOLEAN && kind != Kind.NULL) {
      throw Operands.error(
          expr,
          ": expected a boolean, but it is " + kind,
          "Make it a condition, with a call such as gt, eq or isNotNull.");
    }
    return node;
  }

  Route route(Expr.Column column) {
    Route route = column.path().resolve(items);
    if (route.crossesList()) {
      throw Operands.error(
          column,
          ": expected one value for each row, but the path leads through a list or a map",
          "Read it with column(path), which gives a list for each row.");
    }
    return route;
  }

  private static Node nulls(Type type) {
    return new Node(type, batch -> Values.filled(type, batch.count(), Values.NULL));
  }

  private Node calculate(Expr.Calculation expr) {
    Node left = node(expr.left());
    Node right = node(expr.right());
    Node result =
        Arithmetic.node(
            expr.operator(), beside(expr.left(), left, right), beside(expr.right(), right, left));
    if (result == null) {
      throw Operands.error(
          expr,
          ": expected numbers, but got " + left.type().kind() + " and " + right.type().kind(),
          "Arithmetic takes numbers; times can be subtracted, and moved by a Duration.");
    }
    return result;
  }

  private static Node beside(Expr expr, Node own, Node other) {
    return expr instanceof Expr.Constant constant && constant.value() != null
        ? Operands.literal(expr, constant.value()).beside(other.type()).node()
        : own;
  }

  private Node compare(Expr.Comparison expr) {
    Relation relation = expr.relation();
    Node left = node(expr.left());
    Type type = left.type();
    if (relation.needsOrder() && type.kind() == Kind.OTHER) {
      throw Operands.error(
          expr, ": " + expr.left() + " has no order", "Compare one of the columns inside it.");
    }
    Object value = expr.right() instanceof Expr.Constant constant ? constant.value() : null;
    if (value == null) {
      return compare(expr, left, node(expr.right()));
    } else if (type.kind() == Kind.NULL) {
      return compare(expr, left, nulls(Type.NULL));
    }
    Probe probe = operands.probe(expr, type, value);
    Enums order = relation.needsOrder() ? Enums.order(type, value) : null;
    if (order == null) {
      return test(left, probe, relation);
    }
    String name =
        new String((byte[]) Objects.requireNonNull(probe.nearest()), StandardCharsets.UTF_8);
    long rank = order.rank(name, ", which is in " + expr);
    return test(order.ranks(left), new Probe(Form.LONG, rank, Signs.EQUAL), relation);
  }

  private static Node test(Node operand, Probe probe, Relation relation) {
    return new Node(Type.BOOLEAN, batch -> probe.test(operand.evaluate(batch), relation.signs));
  }

  private static Node compare(Expr.Comparison expr, Node a, Node b) {
    Type first = a.type();
    Type second = b.type();
    boolean anyNull = first.kind() == Kind.NULL || second.kind() == Kind.NULL;
    if (!anyNull && !comparable(first, second)) {
      throw Operands.error(
          expr,
          ": expected values of one type, but got " + first.kind() + " and " + second.kind(),
          "Compare columns of the same type.");
    }
    Enums order =
        anyNull || !expr.relation().needsOrder()
            ? null
            : Enums.order(Enums.isNamed(first) ? first : second, null);
    Node left = order == null ? a : order.ranks(a);
    Node right = order == null ? b : order.ranks(b);
    int signs = expr.relation().signs;
    return new Node(
        Type.BOOLEAN,
        batch -> {
          Values x = left.evaluate(batch);
          Values y = right.evaluate(batch);
          Values out = Values.combining(Type.BOOLEAN, x, y);
          for (int i = 0; i < out.count(); i++) {
            boolean holds = out.states[i] == Values.PRESENT && (Signs.of(x, y, i) & signs) != 0;
            out.longs[i] = holds ? 1 : 0;
          }
          return out;
        });
  }

  private static boolean comparable(Type a, Type b) {
    return a.comparesWith(b)
        && (a.kind() != Kind.OTHER
            || Layouts.same(
                Layouts.plain(Objects.requireNonNull(a.field())),
                Layouts.plain(Objects.requireNonNull(b.field()))));
  }
}
