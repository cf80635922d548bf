package io.arrowbic.registry;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.codec.Codec;
import io.arrowbic.codec.Composition;
import io.arrowbic.codec.ValueOrder;
import io.arrowbic.internal.util.Json;
import io.arrowbic.internal.vectors.AttachableType;
import io.arrowbic.internal.vectors.TypeAttachment;
import io.arrowbic.value.ItemType;
import java.util.Objects;
import java.util.function.Function;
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
 * registry then marks the storage Field with the type's name and JSON metadata. Subclasses must be
 * immutable and thread-safe.
 *
 * <pre>{@code
 * class PathType extends ArrowbicType {
 *   PathType() { super("acme.path"); }
 *
 *   public boolean supports(ItemType type) { return type.raw() == Path.class; }
 *
 *   public Codec<Path> bind(ItemType type, BindContext context) {
 *     return context.storage(String.class).map(Path::toString, Path::of);
 *   }
 * }
 * Arrowbic arrowbic = Arrowbic.builder().register(new PathType()).build();
 * }</pre>
 *
 * <p>The type that you register is unbound: it has no storage or metadata yet. {@link
 * ArrowbicArray#type} and {@link #deserialize} give bound copies of it, which work as any of
 * Arrow's extension types do.
 */
// The superclass is internal. The unused nested types are explained where they are declared.
@SuppressWarnings({"exports", "UnusedNestedClass"})
public abstract class ArrowbicType extends AttachableType {
  private final String name;

  /**
   * For subclasses.
   *
   * @param name the extension name that files carry, such as {@code arrowbic.acme.point}
   * @throws IllegalArgumentException if it is blank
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
   * Makes the codec of a Java type that this one supports or reads: for the context's stored Field
   * if it has one, and for this type's own choice of storage if not.
   *
   * @throws io.arrowbic.error.MappingException to refuse the Java type or the stored Field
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
   * @param storage the Field that {@link #bind} chose
   * @param metadata the JSON object, which holds the common keys already
   */
  public void describe(ItemType type, Field storage, ObjectNode metadata) {}

  /**
   * Chooses the Java type of a column that bears this type's name, when the reader gives no class.
   *
   * @param metadata the Field's extension metadata, which comes from a file and may hold anything
   * @return the type, or null to read the column as its storage
   */
  public @Nullable ItemType regenerate(
      Field field, JsonNode metadata, RegenerationContext context) {
    return null;
  }

  /**
   * Gives the arrays of this type a class of their own, which operations on their rows keep. Pass
   * {@code plain} to the constructor of that subclass.
   */
  public <T> ArrowbicArray<T> specialize(ArrowbicArray<T> plain) {
    return plain;
  }

  /**
   * Says how the values of a column sort, and compare in a filter.
   *
   * @param metadata the Field's extension metadata, which may hold anything
   * @return the order, or null for that of the storage
   */
  public @Nullable ValueOrder order(Field field, JsonNode metadata) {
    return null;
  }

  /**
   * Says how values are printed, as JSON and in tables.
   *
   * @return a function from a value of the type that {@link #regenerate} chooses to a string, a
   *     number, a boolean, a list, a map or a {@code JsonNode}; or null to print the storage
   */
  public @Nullable Function<?, ?> jsonForm() {
    return null;
  }

  /**
   * Joins the metadata of two columns that are to be read as one, as a directory's files are. By
   * default they must be equal.
   *
   * @param merged the Field for the values of both
   * @param first the metadata of one, which may be changed and returned
   * @param second that of the other
   * @return metadata that is true of both, or null if there is none
   */
  public @Nullable JsonNode mergeMetadata(Field merged, JsonNode first, JsonNode second) {
    return first.equals(second) ? first : null;
  }

  /**
   * Says what to check when the children of this type's struct are given apart, as to {@code
   * replace} or {@code fromLeaves}.
   *
   * @param metadata the Field's extension metadata, which may hold anything
   * @return what must hold between them, or null for what the storage asks
   */
  public @Nullable Composition composition(Field field, JsonNode metadata) {
    return null;
  }

  /** Returns the class that this type is bound to, or {@code Object} if it is bound to none. */
  public final Class<?> itemClass() {
    return TypeAttachment.of(this).item().get().raw();
  }

  @Override
  public final String extensionName() {
    return name;
  }

  /** Returns the storage; while the type is unbound, the null type. */
  @Override
  public final ArrowType storageType() {
    return TypeAttachment.of(this).storage();
  }

  /** Returns whether the other has the same name, storage and metadata. */
  @Override
  public final boolean extensionEquals(ArrowType.ExtensionType other) {
    return other instanceof ArrowbicType
        && name.equals(other.extensionName())
        && storageType().equals(other.storageType())
        && serialize().equals(other.serialize());
  }

  /** Returns the JSON metadata, or the empty string if there is none. */
  @Override
  public final String serialize() {
    return TypeAttachment.of(this).metadata();
  }

  /**
   * Returns this type bound to a storage and its metadata. To throw would fail a whole schema, so
   * metadata that is no JSON object gives the storage.
   */
  @Override
  public final ArrowType deserialize(ArrowType storageType, String metadata) {
    String text = Objects.requireNonNullElse(metadata, "");
    return text.isEmpty() || Json.metadata(text).isObject()
        ? TypeAttachment.of(this).forStored(storageType, text).attachTo(this)
        : storageType;
  }

  /** Returns a vector of the storage, whose {@code getObject} is the item. */
  @Override
  public final FieldVector getNewVector(
      String name, FieldType fieldType, BufferAllocator allocator) {
    return TypeAttachment.of(this).newVector(name, fieldType, allocator);
  }

  // A subclass would inherit ArrowType.List and its kin, which win over its imports from the JDK.
  // These hide them, and being private are not inherited in their place.

  private interface List {}

  private interface Map {}

  private interface Date {}

  private interface Duration {}
}
