package io.arrowbic.internal.reflect;

import static java.util.Objects.requireNonNull;

import io.arrowbic.internal.util.Lazy;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Date;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells whether what a getter gives has all that a field holds, maybe copied or wrapped. */
public final class ShownValues {
  private final Set<Object> entered = Collections.newSetFromMap(new IdentityHashMap<>());

  private ShownValues() {}

  /** With {@code asText}, it is enough that the text of what is shown has that of each part. */
  public static boolean shows(@Nullable Object held, @Nullable Object shown, boolean asText) {
    return asText
        ? new ShownValues().spells(held, String.valueOf(shown))
        : held == shown || wraps(shown, held) || new ShownValues().has(held, shown);
  }

  /** The usual ways, which are told without taking anything apart. */
  private static boolean wraps(@Nullable Object shown, @Nullable Object held) {
    if (held instanceof Collection<?> elements && shown instanceof Collection<?> copy) {
      return startsWith(copy, elements);
    }
    return held == null || (shown instanceof Optional<?> optional && optional.orElse(null) == held);
  }

  /** Whether a collection gives the very elements of another first, in their order. */
  public static boolean startsWith(Collection<?> all, Collection<?> start) {
    Iterator<?> each = all.iterator();
    for (Object element : start) {
      if (!each.hasNext() || each.next() != element) {
        return false;
      }
    }
    return true;
  }

  public static boolean areAlike(@Nullable Object first, @Nullable Object second) {
    return shows(first, second, false) && shows(second, first, false);
  }

  private boolean has(@Nullable Object held, @Nullable Object shown) {
    return held == shown
        || eachHasMatch(
            pieces(held),
            pieces(shown),
            (piece, other) -> matches(requireNonNull(piece), requireNonNull(other)));
  }

  /** Whether each of some values has a match among others, in any order. */
  public static boolean eachHasMatch(
      List<? extends @Nullable Object> wanted,
      List<? extends @Nullable Object> given,
      BiPredicate<@Nullable Object, @Nullable Object> match) {
    Lazy<Map<Integer, List<Integer>>> likely =
        new Lazy<>(
            () ->
                IntStream.range(0, given.size())
                    .boxed()
                    .collect(Collectors.groupingBy(at -> fingerprint(given.get(at), true))));
    for (int i = 0; i < wanted.size(); i++) {
      Object value = wanted.get(i);
      if ((i >= given.size() || !match.test(value, given.get(i)))
          && likely.get().getOrDefault(fingerprint(value, true), List.of()).stream()
              .noneMatch(at -> match.test(value, given.get(at)))
          && given.stream().noneMatch(other -> match.test(value, other))) {
        return false;
      }
    }
    return true;
  }

  /** A number that a value most likely shares with its match, even if it has no hashCode. */
  private static int fingerprint(@Nullable Object value, boolean outer) {
    if (value instanceof Map.Entry<?, ?> entry) {
      return fingerprint(entry.getKey(), outer);
    } else if (value == null
        || value instanceof Iterable
        || value instanceof Map
        || value.getClass().isArray()) {
      return 0;
    } else if (!ClassFields.isPlainObject(value.getClass())) {
      return key(value).hashCode();
    }
    return outer
        ? fields(value)
            .mapToInt(field -> fingerprint(field.get(value), false))
            .reduce(0, (sum, next) -> 31 * sum + next)
        : 0;
  }

  /** An object goes by its fields, since a copy with less in it may well be equal. */
  private boolean matches(Object piece, Object other) {
    if (piece == other) {
      return true;
    } else if (!ClassFields.isPlainObject(piece.getClass())) {
      return Objects.deepEquals(piece, other)
          || (!ClassFields.isPlainObject(other.getClass()) && key(piece).equals(key(other)));
    } else if (piece.getClass() != other.getClass()) {
      return false;
    } else if (!entered.add(piece)) {
      return true;
    }
    boolean all = fields(piece).allMatch(field -> has(field.get(piece), field.get(other)));
    if (!all) {
      entered.remove(piece);
    }
    return all;
  }

  private boolean spells(@Nullable Object held, String text) {
    return pieces(held).stream()
        .allMatch(
            piece ->
                ClassFields.isPlainObject(piece.getClass())
                    ? !entered.add(piece)
                        || fields(piece).allMatch(field -> spells(field.get(piece), text))
                    : text.contains(piece.toString()));
  }

  private static Stream<MemberAccess> fields(Object value) {
    return ClassFields.of(value.getClass()).stream().map(MemberAccess.OfField::new);
  }

  /** Numbers of two classes, or a UUID and its text, say the same in JSON. */
  @SuppressWarnings("JavaUtilDate")
  private static String key(Object leaf) {
    String text =
        leaf instanceof char[] characters
            ? new String(characters)
            : leaf instanceof Date date
                ? Instant.ofEpochMilli(date.getTime()).toString()
                : leaf.toString();
    return leaf instanceof Number && text.contains(".") && !text.contains("E")
        ? text.replaceFirst("\\.?0*$", "")
        : text;
  }

  /** A value with all its containers taken apart, and no null or empty text. */
  public static List<Object> pieces(@Nullable Object value) {
    List<Object> pieces = new ArrayList<>();
    addPieces(value, pieces, 0);
    return pieces;
  }

  private static void addPieces(@Nullable Object value, List<Object> pieces, int depth) {
    // A container may hold itself.
    List<@Nullable Object> parts = value == null || depth > 8 ? null : contents(value);
    if (parts != null) {
      parts.forEach(part -> addPieces(part, pieces, depth + 1));
    } else if (value != null && !"".equals(value)) {
      pieces.add(value);
    }
  }

  /** What is in a container; null for any other value, and for an array of primitives. */
  public static @Nullable List<@Nullable Object> contents(Object value) {
    if (value instanceof Collection<?> elements) {
      return new ArrayList<>(elements);
    } else if (value instanceof Map<?, ?> map) {
      return new ArrayList<>(map.entrySet());
    } else if (value instanceof Map.Entry<?, ?> entry) {
      return Arrays.asList(entry.getKey(), entry.getValue());
    } else if (OptionalValues.empty(value.getClass()) != null) {
      return Arrays.asList(new Object[] {OptionalValues.unwrap(value)});
    }
    return value instanceof Object[] array ? Arrays.asList(array) : null;
  }
}
