package io.arrowbic.internal.types;

import io.arrowbic.registry.ArrowbicType;
import io.arrowbic.value.ItemType;
import java.util.List;

/** A built-in type for which Arrow has a plain type, so that its name is never stored. */
abstract class PlainType extends ArrowbicType {
  private final List<Class<?>> classes;

  /** A type that names no classes says in {@link #supports} which it stores. */
  PlainType(String basename, Class<?>... classes) {
    super(ExtensionNames.CORE + basename);
    this.classes = List.of(classes);
  }

  @Override
  public boolean supports(ItemType type) {
    return classes.contains(type.raw());
  }

  @Override
  public final boolean isExtension() {
    return false;
  }
}
