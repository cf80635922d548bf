package io.arrowbic.codec;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * How the values of an extension type sort, and compare in a filter. Values that tie are equal
 * there. An order that does not suit the storage is passed over. Immutable, and a comparator must
 * be thread-safe.
 */
public sealed interface ValueOrder {
  /**
   * By a comparator, which is given no null. Each value is decoded for it, and no statistics can
   * skip rows.
   */
  record By<T>(Class<T> type, Comparator<? super T> comparator) implements ValueOrder {}

  /**
   * As the values of a class that the storage spells.
   *
   * @param type {@code BigDecimal} or {@code BigInteger} for text, {@code Boolean} for integers, or
   *     {@code UUID} for binary
   */
  record As(Class<?> type) implements ValueOrder {}

  /** By the child of a struct at this position. */
  record ByChild(int index) implements ValueOrder {}

  /**
   * Text that is one of some names, in their order.
   *
   * @param names all that the column may hold
   */
  record Listed(List<String> names) implements ValueOrder {
    /** Copies the list. */
    public Listed {
      names = List.copyOf(names);
    }
  }

  /**
   * Integers that a filter may also give by name.
   *
   * @param numbers all that the column may hold, by their names
   */
  record Numbered(Map<String, Long> numbers) implements ValueOrder {
    /** Copies the map. */
    public Numbered {
      numbers = Collections.unmodifiableMap(new LinkedHashMap<>(numbers));
    }
  }
}
