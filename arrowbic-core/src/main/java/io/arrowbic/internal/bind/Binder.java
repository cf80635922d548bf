package io.arrowbic.internal.bind;

import io.arrowbic.internal.data.Memory;
import io.arrowbic.value.ItemType;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Field;

/** Makes and caches the bindings of one Arrowbic instance. */
public interface Binder {
  Memory memory();

  /** The names of the types that mark their Fields. */
  List<String> extensionNames();

  /** The class to declare for objects of a class: a parent, if that is what a type stores. */
  Class<?> declaredClass(Class<?> actual);

  /** A type bound to the storage that it is written with. */
  <T> Binding<T> declared(ItemType type);

  /** A type bound to a stored Field by the reading rules; for {@code Object}, as regenerated. */
  <T> Binding<T> reading(ItemType type, Field stored);

  /**
   * A stored Field with registered or regenerated classes, which are made only when first needed.
   */
  Binding<Object> regenerated(Field stored);

  /**
   * A stored Field as its JSON form sees it, with no class made: a struct is a {@code WideRow}, an
   * enum its name, and any extension that has no JSON form of its own is its storage.
   */
  Binding<Object> plain(Field stored);

  /** Whether {@link #regenerated} would find a registered class for this very level of a Field. */
  boolean isRegistered(Field field);

  /** Encodes maps, lists, JsonNodes, records and plain values to exactly this Field. */
  Binding<Object> dynamic(Field field);

  /** The value of a Field that some text spells, fit for {@link #dynamic}. */
  Object parse(Field field, String text);
}
