package io.arrowbic.internal.series;

import com.fasterxml.jackson.databind.JsonNode;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.data.Extensions;
import io.arrowbic.internal.reflect.EnumNames;
import io.arrowbic.internal.text.Names;
import io.arrowbic.internal.text.Printable;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The constants of an enum, each with the number by which it is ordered. */
final class Enums {

  private static final Type RANK = Type.number(Kind.INTEGER, true);

  private final Map<String, Long> ranks = new LinkedHashMap<>();

  private Enums() {}

  static boolean isNamed(Type type) {
    return type.kind() == Kind.TEXT && type.extension().equals(Extensions.ENUM);
  }

  static boolean isNumbered(Type type) {
    return type.kind() == Kind.INTEGER && type.extension().equals(Extensions.INT_ENUM);
  }

  /** The constants that a column's metadata lists. */
  static Enums of(Type column) {
    Enums enums = new Enums();
    JsonNode metadata = Extensions.metadata(Type.known(Objects.requireNonNull(column.field())));
    Extensions.strings(metadata.path(Extensions.ENUM_FIELDS)).forEach(enums::add);
    metadata
        .path(Extensions.INT_ENUM_FIELDS)
        .properties()
        .forEach(entry -> enums.ranks.put(entry.getKey(), entry.getValue().asLong()));
    return enums;
  }

  /**
   * The order in which to compare a text column with a value, or null if it is that of text. A Java
   * constant brings its own, so that files from before and after a change to the enum agree.
   */
  static @Nullable Enums order(Type column, @Nullable Object value) {
    if (column.kind() == Kind.TEXT && !column.isCustom() && value instanceof Enum<?> constant) {
      Enums enums = new Enums();
      EnumNames.constants(constant.getDeclaringClass()).keySet().forEach(enums::add);
      if (!isNamed(column)) {
        return enums;
      }
      Enums stored = of(column);
      return enums.ranks.keySet().containsAll(stored.ranks.keySet()) ? enums : stored;
    }
    return isNamed(column) ? of(column) : null;
  }

  private void add(String name) {
    ranks.putIfAbsent(name, (long) ranks.size());
  }

  /** The rank of a name; {@code place} says where it came from, for the error. */
  long rank(String name, String place) {
    Long rank = ranks.get(name);
    if (rank == null) {
      throw new ArrowbicException(
          "The enum has no constant %s%s.\n%s"
              .formatted(Printable.value(name), place, Names.nearest(name, ranks.keySet())));
    }
    return rank;
  }

  /** The ranks of a series of names. */
  Node ranks(Node names) {
    return new Node(
        RANK,
        batch -> {
          Values in = names.evaluate(batch);
          Values out = new Values(RANK, in.states);
          for (int i = 0; i < out.count(); i++) {
            if (out.states[i] == Values.PRESENT) {
              String name = new String((byte[]) in.get(i), StandardCharsets.UTF_8);
              Long rank = ranks.get(name);
              out.longs[i] =
                  rank != null ? rank : rank(name, ", which is at row " + (batch.position() + i));
            }
          }
          return out;
        });
  }
}
