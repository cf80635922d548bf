package io.arrowbic.internal.reflect;

import io.arrowbic.value.ItemType;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * What a regenerated class was made from, so that its objects are written as they were stored.
 *
 * @param field the Field that the class stands for
 * @param names the stored name of each component, constant or variant
 * @param types the type of each component or variant
 * @param wrapper whether the class is a record whose one component is stored as the Field itself
 * @param written the Field of an object on its own: for the root of a tree, the list of nodes
 */
public record Blueprint(
    Field field, List<String> names, List<ItemType> types, boolean wrapper, Field written) {
  public Blueprint(Field field, List<String> names, List<ItemType> types, boolean wrapper) {
    this(field, names, types, wrapper, field);
  }

  /** A class loader that keeps the blueprints of its classes. */
  public interface Source {
    @Nullable Blueprint blueprint(Class<?> type);
  }

  /** The blueprint of a regenerated class, or null for any other class. */
  public static @Nullable Blueprint of(Class<?> type) {
    return type.getClassLoader() instanceof Source source ? source.blueprint(type) : null;
  }
}
