package io.arrowbic.internal.series;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.data.Fields;
import io.arrowbic.internal.text.Names;
import io.arrowbic.internal.text.Printable;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The constants of an enum, each with the number by which it is ordered. */
final class Enums {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Type RANK = Type.number(Kind.INTEGER, true);

  private final Map<String, Long> ranks = new LinkedHashMap<>();

  private Enums() {}

  static boolean isNamed(Type type) {
    return type.kind() == Kind.TEXT && type.extension().equals("arrowbic.core.enum");
  }

  static boolean isNumbered(Type type) {
    return type.kind() == Kind.INTEGER && type.extension().equals("arrowbic.core.int_enum");
  }

  /** The constants that a column's metadata lists. */
  static Enums of(Type column) {
    Enums enums = new Enums();
    try {
      JsonNode metadata =
          JSON.readTree(Fields.extensionMetadata(Objects.requireNonNull(column.field())));
      metadata.path("enum_fields").forEach(name -> enums.add(name.asText()));
      metadata
          .path("int_enum_fields")
          .properties()
          .forEach(entry -> enums.ranks.put(entry.getKey(), entry.getValue().asLong()));
    } catch (JsonProcessingException e) {
      throw new ArrowbicException(
          "The metadata of an enum column is not JSON.\nThe data is damaged: write it again.", e);
    }
    return enums;
  }

  /**
   * The order in which to compare a text column with a value, or null if it is that of text. A Java
   * constant brings its own, so that files from before and after a change to the enum agree.
   */
  static @Nullable Enums order(Type column, @Nullable Object value) {
    if (column.kind() == Kind.TEXT && value instanceof Enum<?> constant) {
      Enums enums = new Enums();
      for (Enum<?> each : constant.getDeclaringClass().getEnumConstants()) {
        enums.add(each.name());
      }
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
