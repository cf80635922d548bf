package io.arrowbic.types;

import io.arrowbic.internal.data.Extensions;
import io.arrowbic.registry.ArrowbicType;

/** A built-in type for which Arrow has a plain type, so that its name is never stored. */
abstract class PlainType extends ArrowbicType {
  PlainType(String basename) {
    super(Extensions.CORE + basename);
  }

  @Override
  public final boolean isExtension() {
    return false;
  }
}
