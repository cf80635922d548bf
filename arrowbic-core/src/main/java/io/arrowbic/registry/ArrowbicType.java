package io.arrowbic.registry;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.codec.Codec;
import io.arrowbic.value.ItemType;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.jspecify.annotations.Nullable;

/**
 * Says how some Java types are stored in Arrow, and how they come back.
 *
 * <p>A subclass picks its classes in {@link #supports} and gives their codec in {@link #bind}. The
 * registry then marks the storage Field with the type's name and JSON metadata. Subclasses are
 * immutable and thread-safe.
 */
@SuppressWarnings("UnusedNestedClass") // See the end of the class.
public abstract class ArrowbicType extends ArrowType.ExtensionType {
  private final String name;

  /**
   * For subclasses.
   *
   * @param name the extension name that files carry, such as {@code arrowbic.acme.point}
   */
  protected ArrowbicType(String name) {
    if (name.isBlank()) {
      throw new IllegalArgumentException("A type needs a name");
    }
    this.name = name;
  }

  /** Returns the rank among types that support one class: highest first, and on a tie a user's. */
  public int priority() {
    return 0;
  }

  /** Returns whether this type stores a Java type. */
  public abstract boolean supports(ItemType type);

  /** Returns whether a column that bears this type's name can be read into a Java type. */
  public boolean reads(ItemType type) {
    return supports(type);
  }

  /**
   * Makes the codec of a Java type: for the context's stored Field if it has one, and for this
   * type's own choice of storage if not.
   *
   * @param type a type that this one supports or reads
   * @param context gives the codecs of the storage and of children
   * @return the codec
   */
  public abstract Codec<?> bind(ItemType type, BindContext context);

  /**
   * Returns whether Fields bear this type's name; false where Arrow has a plain type for the
   * values.
   */
  public boolean isExtension() {
    return true;
  }

  /**
   * Adds this type's own keys to the metadata of a new Field.
   *
   * @param type the Java type
   * @param storage the Field that {@link #bind} chose
   * @param metadata the JSON object, which holds the common keys already
   */
  public void describe(ItemType type, Field storage, ObjectNode metadata) {}

  /**
   * Chooses the Java type of a column that bears this type's name, when the reader gives no class.
   *
   * @param field the stored Field
   * @param metadata its extension metadata, which comes from a file and may hold anything
   * @param context makes classes
   * @return the type, or null to read the column as its storage
   */
  public @Nullable ItemType regenerate(
      Field field, JsonNode metadata, RegenerationContext context) {
    return null;
  }

  /**
   * Gives the arrays of this type a class of their own, which operations on their rows keep.
   *
   * @param <T> the item type
   * @param plain the array, for the subclass's constructor
   * @return the array to hand to the caller
   */
  public <T> ArrowbicArray<T> specialize(ArrowbicArray<T> plain) {
    return plain;
  }

  @Override
  public final String extensionName() {
    return name;
  }

  /** Returns the null type: the storage is chosen anew for each Java type that is bound. */
  @Override
  public final ArrowType storageType() {
    return ArrowType.Null.INSTANCE;
  }

  @Override
  public final boolean extensionEquals(ArrowType.ExtensionType other) {
    return other instanceof ArrowbicType && name.equals(other.extensionName());
  }

  @Override
  public final String serialize() {
    return "";
  }

  @Override
  public final ArrowType deserialize(ArrowType storageType, String metadata) {
    return storageType;
  }

  @Override
  public final FieldVector getNewVector(
      String name, FieldType fieldType, BufferAllocator allocator) {
    return new FieldType(fieldType.isNullable(), storageType(), null)
        .createNewSingleVector(name, allocator, null);
  }

  // A subclass would inherit ArrowType.List and its kin, which win over its imports from the JDK.
  // These hide them, and being private are not inherited in their place.

  private interface List {}

  private interface Map {}

  private interface Date {}

  private interface Duration {}
}
