package io.arrowbic.internal.codec.json;

import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * The Java classes that stand for JSON: plain values, or a library's nodes.
 *
 * @param <V> the class of all values
 */
public interface JsonModel<V> {
  /** Strings, booleans, numbers, lists, maps with string keys, and null. */
  JsonModel<Object> OPEN = new OpenValues();

  /** The members of a container: entries if it is {@code named}, and otherwise elements. */
  record Members(boolean named, Iterator<?> each) {}

  /** A value as a string, a boolean, a number, {@link Members} or null. Any other is refused. */
  @Nullable Object open(V value);

  /** The value of a string, a boolean, a number or null. */
  @Nullable V leaf(@Nullable Object value);

  V object();

  void put(V object, String name, @Nullable V member);

  V array();

  void add(V array, @Nullable V element);
}
