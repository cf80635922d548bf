package io.arrowbic.registry;

import com.fasterxml.jackson.databind.JsonNode;
import io.arrowbic.codec.Codec;
import io.arrowbic.error.MappingException;
import io.arrowbic.value.ItemType;
import java.util.List;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * What {@link ArrowbicType#bind} works with. Valid during that call only, and on its thread. A call
 * that returns a codec throws {@link MappingException} if the Java type cannot be stored, or does
 * not suit the stored Field.
 */
public interface BindContext {
  /**
   * Returns the Field to bind to, or null if the type is to choose. Dictionary and run-end
   * encoding, unions and the null type are dealt with before, and never appear at its top level.
   */
  @Nullable Field stored();

  /**
   * Returns the Field that the values were read from, if the type is choosing the storage that they
   * are then held in, and otherwise null. That storage should lose nothing of what was read.
   */
  @Nullable Field precedent();

  /** Returns the stored Field's extension metadata; a missing node if it has none. */
  JsonNode metadata();

  /** Returns the stored Field if there is one, and otherwise a new Field of this type. */
  Field field(ArrowType type, List<Field> children);

  /** Returns the codec of another Java type for this same column. */
  <S> Codec<S> storage(ItemType type);

  /** Returns the codec of another class for this same column. */
  default <S> Codec<S> storage(Class<S> type) {
    return storage(ItemType.of(type));
  }

  /**
   * Returns the codec of a child column.
   *
   * @param step what the child adds to the path in messages, such as {@code .price} or {@code []}
   * @param name the name of the child's Field, unless it is stored under another
   * @param stored the child Field to bind to, or null to let its type choose
   */
  <C> Codec<C> child(String step, String name, ItemType type, @Nullable Field stored);

  /** Says that a child of the stored struct is never read, so that a file need not supply it. */
  void ignore(Field child);

  /**
   * Says that the stored struct lacks a child, and that it is read as one value in every row. Items
   * can then be brought into their own storage without being built.
   *
   * @param name the child's name in this type's own storage
   */
  void supply(String name, @Nullable Object value);

  /** Returns the exception to throw when the stored Field cannot be read into the Java type. */
  MappingException mismatch();
}
