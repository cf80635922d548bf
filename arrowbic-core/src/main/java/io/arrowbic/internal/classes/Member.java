package io.arrowbic.internal.classes;

import io.arrowbic.annotation.ColumnOptions;
import io.arrowbic.internal.reflect.MemberAccess;
import io.arrowbic.value.ItemType;
import org.jspecify.annotations.Nullable;

/**
 * One value that the objects of a class hold, with the name of its column.
 *
 * @param name its name in the class
 * @param column the name that it is written under
 * @param plainColumn that name if the annotations of other libraries did not count
 * @param absence what the class itself says of a file that lacks the column
 */
public record Member(
    String name,
    String column,
    String plainColumn,
    ItemType type,
    MemberAccess access,
    Absence absence) {
  /** What a missing column means. */
  public enum Absence {
    UNKNOWN,
    /** The member is marked as nullable. */
    NULL,
    /** The constructor has a default argument for it. */
    DEFAULT
  }

  public ColumnOptions options() {
    return type.options();
  }

  public @Nullable Object get(Object owner) {
    return access.get(owner);
  }
}
