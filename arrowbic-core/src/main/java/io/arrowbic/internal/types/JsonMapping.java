package io.arrowbic.internal.types;

import io.arrowbic.internal.classes.Hierarchies;
import io.arrowbic.internal.codec.leaf.TextForms;
import io.arrowbic.value.ItemType;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes and reads the values of one type through a mapper, of Jackson 2 or 3. For one thread. */
interface JsonMapping {
  /** Makes them for the types of fields. No text makes its mapper load a class. */
  interface Factory {
    Supplier<JsonMapping> forType(ItemType type);
  }

  byte[] write(Object value) throws IOException;

  @Nullable Object read(byte[] json) throws IOException;

  /**
   * The classes that Jackson would look up by a name from a file, each with what is done instead.
   */
  static Map<Class<?>, Function<String, Object>> inertParsers(Class<?> javaType) {
    Function<String, Object> refusal =
        text -> {
          throw new IllegalArgumentException("it would be looked up by a name from a file");
        };
    return Map.of(
        Class.class,
        refusal,
        javaType,
        refusal,
        InetSocketAddress.class,
        refusal,
        InetAddress.class,
        text -> TextForms.parse(InetAddress.class, text));
  }

  /** The name of a class is taken as a type id only if the code lists that class. */
  static boolean isListed(Hierarchies hierarchies, Class<?> base, String name) {
    return hierarchies.variants(ItemType.of(base)).stream()
        .anyMatch(variant -> variant.type().raw().getName().equals(name));
  }
}
