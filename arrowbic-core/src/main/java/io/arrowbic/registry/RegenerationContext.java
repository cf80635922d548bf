package io.arrowbic.registry;

import io.arrowbic.value.ItemType;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * Makes classes for the Field that {@link ArrowbicType#regenerate} was given. Any name may be
 * passed: it is made legal, and never refers to a class that exists. Valid during that call only,
 * and on its thread.
 */
public interface RegenerationContext {
  /** Returns the type that a child of the Field is read as. */
  ItemType typeOf(Field child);

  /**
   * Returns a record with a component for each of these children, or a map if they are too many.
   */
  ItemType record(String name, List<Field> children);

  /** Returns an enum with these constants, or {@code String} if no enum can have that many. */
  ItemType enumeration(String name, List<String> constants);

  /**
   * Returns an {@code IntEnum} with these constants, or {@code String} if no enum can have that
   * many.
   */
  ItemType intEnumeration(String name, Map<String, Long> constants);

  /**
   * Returns a sealed interface, or null if there is to be none.
   *
   * @param variants the name of each variant, and of the child that holds it if it has fields
   */
  @Nullable ItemType sealed(String name, List<String> variants);
}
