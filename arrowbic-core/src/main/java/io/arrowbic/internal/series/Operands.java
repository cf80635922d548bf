package io.arrowbic.internal.series;

import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.bind.Binder;
import io.arrowbic.internal.bind.Binding;
import io.arrowbic.internal.data.ColumnData;
import io.arrowbic.internal.kernel.Layouts;
import io.arrowbic.internal.kernel.Route;
import io.arrowbic.internal.kernel.View;
import io.arrowbic.internal.reflect.EnumNames;
import io.arrowbic.internal.reflect.Variants;
import io.arrowbic.internal.text.Printable;
import io.arrowbic.value.ItemType;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Fits the Java values in a series to the columns that they meet. */
final class Operands {
  private final @Nullable Binder binder;

  /** With no binder, values of classes that only the registry knows are refused. */
  Operands(@Nullable Binder binder) {
    this.binder = binder;
  }

  static ArrowbicException error(Expr expr, String problem, String remedy) {
    return error(expr, problem, remedy, null);
  }

  private static ArrowbicException error(
      Expr expr, String problem, String remedy, @Nullable Throwable cause) {
    return new ArrowbicException(
        "Cannot evaluate " + Printable.brief(expr.toString(), 200) + problem + ".\n" + remedy,
        cause);
  }

  /** A value on its own, with no column to take a type from. */
  static Literal literal(Expr expr, Object value) {
    Literal literal = Literal.of(value);
    if (literal == null) {
      throw error(
          expr,
          ": " + describe(value) + " is not a number, text or time",
          "Values of other classes can only be compared with a column, or assigned to one.");
    }
    return literal;
  }

  private static String describe(Object value) {
    return "the " + value.getClass().getSimpleName() + " " + Printable.value(value);
  }

  /** A value that is compared with a column. */
  Probe probe(Expr expr, Type column, Object given) {
    Object value = given;
    if (given instanceof Enum<?> constant && column.kind() == Kind.TEXT && !column.isCustom()) {
      return Probe.of(column, literal(expr, EnumNames.of(constant)));
    } else if (given instanceof String name
        && (Enums.isNamed(column) || Enums.isNumbered(column))) {
      long rank = Enums.of(column).rank(name, ", which is in " + expr);
      value = Enums.isNumbered(column) ? rank : name;
    } else if (given instanceof Character character && column.kind() == Kind.INTEGER) {
      value = (int) character;
    }
    Literal literal = Literal.of(value);
    boolean fits = literal != null && literal.type().comparesWith(column);
    boolean mapped =
        column.isCustom() && !(fits && (value instanceof Number || value instanceof String));
    ArrowbicException cause = null;
    boolean variant = value instanceof Enum && column.kind() == Kind.OTHER;
    if (literal == null || mapped || variant) {
      try {
        return encoded(column, value);
      } catch (ArrowbicException e) {
        cause = e;
      }
    }
    if (literal != null && fits && (!mapped || binder != null)) {
      return Probe.of(column, literal);
    }
    throw error(
        expr,
        ": expected " + column.kind() + ", but got " + describe(given),
        "Compare with a value of the column's own type.",
        cause);
  }

  /** A value as the column would store it. */
  private Probe encoded(Type column, Object value) {
    Field stored = column.field();
    if (binder == null || stored == null) {
      throw new ArrowbicException("The class of the value is not known here.");
    }
    Field field = Layouts.plain(stored);
    Binding<Object> binding =
        column.isCustom()
            ? binder.reading(ItemType.of(binder.declaredClass(Variants.classOf(value))), field)
            : binder.dynamic(field);
    try (ColumnData encoded = binding.encode(List.of(value))) {
      Node.Batch row = new Node.Batch(new View(field, encoded.slices().get(0).chunk()), 0, 1, 0);
      Values read = Stored.node(Route.to(field)).evaluate(row);
      return read.states[0] == Values.PRESENT
          ? new Probe(column.form(), read.get(0), Signs.EQUAL)
          : new Probe(column.form(), null, Signs.UNORDERED);
    }
  }

  /** The values of a column that are in a list. */
  NavigableSet<Object> members(Expr.In in, Type column) {
    NavigableSet<Object> members = new TreeSet<>(column.form());
    for (Object value : in.values()) {
      Object match = value == null ? null : probe(in, column, value).match();
      if (match != null) {
        members.add(match);
      }
    }
    return members;
  }

  /** Values at chosen rows, in one type that holds them all. */
  static Node positions(Expr.Positions expr) {
    List<Literal> literals =
        expr.values().values().stream()
            .filter(Objects::nonNull)
            .map(v -> literal(expr, v))
            .toList();
    Type type =
        literals.stream().map(Literal::type).reduce((a, b) -> common(expr, a, b)).orElse(Type.NULL);
    NavigableMap<Long, @Nullable Object> values = new TreeMap<>();
    int next = 0;
    for (Map.Entry<Integer, @Nullable Object> entry : expr.values().entrySet()) {
      Object value = null;
      if (entry.getValue() != null) {
        Literal literal = literals.get(next++);
        value = literal.value();
        if (literal.type().form() != type.form()) {
          value = type.form() == Form.BIG ? asBig(expr, literal) : asDouble(expr, literal);
        }
      }
      values.put((long) entry.getKey(), value);
    }
    return new Node(
        type,
        batch -> {
          Values out = Values.filled(type, batch.count(), Values.ABSENT);
          values
              .subMap(batch.position(), batch.position() + batch.count())
              .forEach((position, value) -> out.set((int) (position - batch.position()), value));
          return out;
        });
  }

  private static Object asBig(Expr expr, Literal literal) {
    if (!literal.isFinite()) {
      throw mixed(expr, literal.type(), Type.of(Kind.DECIMAL, Form.BIG));
    }
    return literal.type().exact(literal.value());
  }

  private static Object asDouble(Expr expr, Literal literal) {
    Type type = Type.number(Kind.FLOAT, true);
    Object exact = Probe.of(type, literal).match();
    if (exact == null) {
      throw mixed(expr, literal.type(), type);
    }
    return exact;
  }

  private static Type common(Expr expr, Type a, Type b) {
    if (!a.kind().comparesWith(b.kind())) {
      throw mixed(expr, a, b);
    } else if (a.form() == Form.BIG || b.form() == Form.BIG) {
      Kind kind = a.kind() == b.kind() ? a.kind() : Kind.DECIMAL;
      return new Type(kind, Form.BIG, Math.max(a.scale(), b.scale()), true, null);
    }
    return a.kind() != b.kind() ? Type.number(Kind.FLOAT, true) : a.wide() ? a : b;
  }

  private static ArrowbicException mixed(Expr expr, Type a, Type b) {
    return error(expr, ": it mixes " + a.kind() + " with " + b.kind(), "Give values of one class.");
  }
}
