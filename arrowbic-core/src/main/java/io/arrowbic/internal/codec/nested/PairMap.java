package io.arrowbic.internal.codec.nested;

import java.util.LinkedHashMap;

/** A map whose keys are not strings, which JSON shows as pairs even when it is empty. */
public final class PairMap<K, V> extends LinkedHashMap<K, V> {
  private static final long serialVersionUID = 1;
}
