package io.arrowbic.value;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;

/**
 * Captures a generic type: {@code new TypeRef<Map<String, Integer>>() {}}. Immutable and
 * thread-safe.
 */
public abstract class TypeRef<T> {
  private final Type type;

  /**
   * Captures the type argument of the anonymous subclass.
   *
   * @throws IllegalArgumentException if it gives none, or does not extend this class directly
   */
  protected TypeRef() {
    if (!(getClass().getGenericSuperclass() instanceof ParameterizedType parent)
        || parent.getRawType() != TypeRef.class) {
      throw new IllegalArgumentException("Give the type: new TypeRef<List<String>>() {}");
    }
    type = parent.getActualTypeArguments()[0];
  }

  private TypeRef(Type type) {
    this.type = type;
  }

  /** Returns a reference to a type that is known only at run time. */
  public static TypeRef<Object> of(Type type) {
    return new TypeRef<>(requireNonNull(type)) {};
  }

  /** Returns the captured type. */
  public final Type type() {
    return type;
  }
}
