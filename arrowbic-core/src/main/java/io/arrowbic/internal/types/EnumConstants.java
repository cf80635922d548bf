package io.arrowbic.internal.types;

import io.arrowbic.annotation.Fallback;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.reflect.Reflection;
import io.arrowbic.internal.util.NameSpelling;
import io.arrowbic.internal.util.Printable;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The constants of an enum that is being read into, with the one for all that it lacks. */
final class EnumConstants {
  private final Class<?> type;
  private final Map<String, Enum<?>> byName;
  private final Map<String, Enum<?>> aliases;
  private final @Nullable Enum<?> fallback;

  EnumConstants(Class<?> type, Map<String, Enum<?>> byName, TypeSettings settings) {
    this.type = type;
    this.byName = byName;
    this.aliases = settings.classes().enums().aliases(type);
    List<Enum<?>> marked =
        byName.values().stream()
            .filter(
                constant ->
                    Reflection.call(() -> type.getDeclaredField(constant.name()))
                        .isAnnotationPresent(Fallback.class))
            .toList();
    if (marked.size() > 1) {
      throw new MappingException(
          type.getSimpleName() + " marks several constants as @Fallback: " + marked, "Mark one.");
    }
    this.fallback =
        settings
            .fallbacks()
            .getOrDefault(
                type,
                marked.isEmpty()
                    ? settings.classes().enums().fallback(type).orElse(null)
                    : marked.get(0));
  }

  /** In declared order. */
  Map<String, Enum<?>> byName() {
    return byName;
  }

  Enum<?> named(String name) {
    Enum<?> constant = byName.getOrDefault(name, aliases.get(name));
    return constant != null ? constant : unknown(Printable.value(name));
  }

  Enum<?> unknown(String stored) {
    if (fallback == null) {
      throw new MappingException(
          type.getSimpleName() + " has no constant for " + stored,
          "Add it to the enum, or name a constant to use instead: mark it @Fallback, or pass it to fallback(...) on the builder.");
    }
    return fallback;
  }

  /** The failure of a name that is written to a column whose metadata does not list it. */
  static MappingException unlisted(String name, Collection<String> listed) {
    return new MappingException(
        Printable.value(name) + " is not a constant of the column's enum",
        NameSpelling.nearest(name, listed));
  }
}
