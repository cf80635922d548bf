package io.arrowbic.internal.compute.expr;

import io.arrowbic.codec.ValueOrder;
import io.arrowbic.internal.binding.Binder;
import io.arrowbic.internal.failure.Failures;
import io.arrowbic.internal.util.NameSpelling;
import io.arrowbic.internal.util.Printable;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The constants of an enum, each with the number by which it is ordered. */
final class EnumRanks {

  private static final ValueType RANK = ValueType.number(ValueKind.INTEGER, true);

  private final Map<String, Long> ranks = new LinkedHashMap<>();

  private EnumRanks() {}

  static boolean isNamed(ValueType type) {
    return type.kind() == ValueKind.TEXT && type.order() instanceof ValueOrder.Listed;
  }

  static boolean isNumbered(ValueType type) {
    return type.kind() == ValueKind.INTEGER && type.order() instanceof ValueOrder.Numbered;
  }

  /** The constants that a column's metadata lists. */
  static EnumRanks of(ValueType column) {
    EnumRanks enums = new EnumRanks();
    if (column.order() instanceof ValueOrder.Listed listed) {
      listed.names().forEach(enums::add);
    } else if (column.order() instanceof ValueOrder.Numbered numbered) {
      enums.ranks.putAll(numbered.numbers());
    }
    return enums;
  }

  /**
   * The order in which to compare a text column with a value, or null if it is that of text. A Java
   * constant brings its own, so that files from before and after a change to the enum agree.
   */
  static @Nullable EnumRanks order(ValueType column, @Nullable Object value, Binder binder) {
    if (column.kind() == ValueKind.TEXT
        && !column.isCustom()
        && value instanceof Enum<?> constant) {
      EnumRanks enums = new EnumRanks();
      binder
          .classes()
          .enums()
          .constants(constant.getDeclaringClass(), column.field(), of(column).names())
          .keySet()
          .forEach(enums::add);
      if (!isNamed(column)) {
        return enums;
      }
      EnumRanks stored = of(column);
      return enums.ranks.keySet().containsAll(stored.ranks.keySet()) ? enums : stored;
    }
    return isNamed(column) ? of(column) : null;
  }

  Set<String> names() {
    return ranks.keySet();
  }

  private void add(String name) {
    ranks.putIfAbsent(name, (long) ranks.size());
  }

  /** The rank of a name; {@code place} says where it came from, for the error. */
  long rank(String name, String place) {
    Long rank = ranks.get(name);
    if (rank == null) {
      throw Failures.of(
          "The enum has no constant %s%s".formatted(Printable.value(name), place),
          NameSpelling.nearest(name, ranks.keySet()));
    }
    return rank;
  }

  /** The ranks of a series of names. */
  CompiledExpr ranks(CompiledExpr names) {
    return new CompiledExpr(
        RANK,
        batch -> {
          ValueBatch in = names.evaluate(batch);
          ValueBatch out = new ValueBatch(RANK, in.states);
          for (int i = 0; i < out.count(); i++) {
            if (out.states[i] == ValueBatch.PRESENT) {
              String name = new String((byte[]) in.get(i), StandardCharsets.UTF_8);
              Long rank = ranks.get(name);
              out.longs[i] =
                  rank != null ? rank : rank(name, ", which is at row " + batch.position(i));
            }
          }
          return out;
        });
  }
}
