package io.arrowbic.internal.reflect;

import io.arrowbic.value.ItemType;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Treats Optional and its primitive kin alike. */
public final class OptionalValues {
  private OptionalValues() {}

  /** The empty value of an optional class, or null for any other class. */
  public static @Nullable Object empty(Class<?> type) {
    if (type == Optional.class) {
      return Optional.empty();
    } else if (type == OptionalInt.class) {
      return OptionalInt.empty();
    } else if (type == OptionalLong.class) {
      return OptionalLong.empty();
    }
    return type == OptionalDouble.class ? OptionalDouble.empty() : null;
  }

  public static ItemType element(ItemType optional) {
    Class<?> type = optional.raw();
    return type == Optional.class
        ? optional.argument(0)
        : ItemType.of(
            type == OptionalInt.class
                ? Integer.class
                : type == OptionalLong.class ? Long.class : Double.class);
  }

  public static Object wrap(Class<?> type, Object value) {
    if (type == OptionalInt.class) {
      return OptionalInt.of((Integer) value);
    } else if (type == OptionalLong.class) {
      return OptionalLong.of((Long) value);
    }
    return type == OptionalDouble.class ? OptionalDouble.of((Double) value) : Optional.of(value);
  }

  /** What an optional holds, or null if it is empty; any other value as it is. */
  public static @Nullable Object unwrap(Object value) {
    if (value instanceof Optional<?> optional) {
      return optional.orElse(null);
    } else if (value instanceof OptionalInt optional) {
      return optional.isPresent() ? optional.getAsInt() : null;
    } else if (value instanceof OptionalLong optional) {
      return optional.isPresent() ? optional.getAsLong() : null;
    } else if (value instanceof OptionalDouble optional) {
      return optional.isPresent() ? optional.getAsDouble() : null;
    }
    return value;
  }
}
