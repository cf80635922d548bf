package io.arrowbic.internal.reflect;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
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
      Iterator<?> each = copy.iterator();
      for (Object element : elements) {
        if (!each.hasNext() || each.next() != element) {
          return false;
        }
      }
      return true;
    }
    return held == null || (shown instanceof Optional<?> optional && optional.orElse(null) == held);
  }

  public static boolean areAlike(@Nullable Object first, @Nullable Object second) {
    return shows(first, second, false) && shows(second, first, false);
  }

  private boolean has(@Nullable Object held, @Nullable Object shown) {
    if (held == shown) {
      return true;
    }
    List<Object> wanted = pieces(held);
    List<Object> given = pieces(shown);
    Set<Object> keys = null;
    for (int i = 0; i < wanted.size(); i++) {
      Object piece = wanted.get(i);
      if (i >= given.size() || !matches(piece, given.get(i))) {
        keys =
            keys != null ? keys : given.stream().map(ShownValues::key).collect(Collectors.toSet());
        if (!keys.contains(key(piece))
            && given.stream().noneMatch(other -> matches(piece, other))) {
          return false;
        }
      }
    }
    return true;
  }

  /** An object goes by its fields, since a copy with less in it may well be equal. */
  private boolean matches(Object piece, Object other) {
    if (piece == other) {
      return true;
    } else if (!ClassFields.isPlainObject(piece.getClass())) {
      return Objects.deepEquals(piece, other) || key(piece).equals(key(other));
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
    return ClassFields.of(value.getClass()).stream().map(MemberAccess::of);
  }

  /** An int and a long, or a UUID and its text, are the same in JSON. */
  private static Object key(Object piece) {
    return ClassFields.isPlainObject(piece.getClass()) ? new Identity(piece) : piece.toString();
  }

  private record Identity(Object value) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Identity that && value == that.value;
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(value);
    }
  }

  /** A value with all its containers taken apart, and no null. */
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
    } else if (value != null) {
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
    } else if (value instanceof Optional<?> optional) {
      return Arrays.asList(new Object[] {optional.orElse(null)});
    } else if (value instanceof OptionalInt optional) {
      return new ArrayList<>(optional.stream().boxed().toList());
    } else if (value instanceof OptionalLong optional) {
      return new ArrayList<>(optional.stream().boxed().toList());
    } else if (value instanceof OptionalDouble optional) {
      return new ArrayList<>(optional.stream().boxed().toList());
    }
    return value instanceof Object[] array ? Arrays.asList(array) : null;
  }
}
