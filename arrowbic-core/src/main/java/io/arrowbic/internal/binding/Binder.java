package io.arrowbic.internal.binding;

import io.arrowbic.codec.Composition;
import io.arrowbic.codec.ValueOrder;
import io.arrowbic.internal.classes.ClassModel;
import io.arrowbic.internal.column.chunk.Memory;
import io.arrowbic.value.ItemType;
import java.util.List;
import java.util.function.Supplier;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Makes the bindings of one Arrowbic instance, and keeps them and the plans made from them. */
public interface Binder {
  Memory memory();

  ClassModel classes();

  /** The types that mark their Fields, unbound, as Arrow's registry takes them. */
  List<ArrowType.ExtensionType> extensionTypes();

  /** Whether a Field bears the name of a type that is not built in, registered here or not. */
  boolean isCustom(Field field);

  /** The order that a Field's outermost extension gives its values, if it gives one. */
  @Nullable ValueOrder order(Field field);

  /** How the children of a struct hang together, as the first of its extensions to say has it. */
  @Nullable Composition composition(Field field);

  /** The extension metadata for a Field whose children are merged already; null if it disagrees. */
  @Nullable String mergeMetadata(Field merged, String otherMetadata);

  /** The class to declare for objects of a class: a parent, if that is what a type stores. */
  Class<?> declaredClass(Class<?> actual);

  /** A type bound to the storage that it is written with. */
  <T> Binding<T> forClass(ItemType type);

  /** A type bound to a stored Field by the reading rules; for {@code Object}, as regenerated. */
  <T> Binding<T> forClassOnField(ItemType type, Field stored);

  /** Whether a type takes items of any Field, as {@code Map<String, Object>} does. */
  boolean isGeneric(ItemType type);

  /**
   * A stored Field with registered or regenerated classes, which are made only when first needed.
   */
  Binding<Object> forRegeneratedClasses(Field stored);

  /**
   * A stored Field as its JSON form sees it, with no class made: a struct is a {@code WideRow}, an
   * enum its name, and any extension that has no JSON form of its own is its storage.
   */
  Binding<Object> forPlainValues(Field stored);

  /**
   * Whether {@link #forRegeneratedClasses} would find a registered class for this very level of a
   * Field.
   */
  boolean isRegistered(Field field);

  /** Encodes maps, lists, JsonNodes, records and plain values to exactly this Field. */
  Binding<Object> forAnyValues(Field field);

  /**
   * The plan for a Field or a layout, made once for all that equal it. Only so many are kept. The
   * class of the request must settle the class of the plan.
   */
  <V> V prepared(Object stored, Record request, Supplier<V> maker);

  /**
   * The same for this very object, and only until the next garbage collection. It hashes nothing
   * and keeps nothing alive, so it suits a schema, whose metadata may be large and new in every
   * file.
   */
  <V> V recent(Object source, Record request, Supplier<V> maker);
}
