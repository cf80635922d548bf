package io.arrowbic.codec;

import java.util.List;

/**
 * What must hold between the children of an extension type's struct, when they are set apart.
 * Immutable and thread-safe.
 */
public sealed interface Composition {
  /** They are the parts of one value, so each row is decoded to see that they fit together. */
  record Whole() implements Composition {}

  /**
   * The first child is text that names a variant. The child of that name has a value, if there is
   * one, and no other has.
   *
   * @param variants all names that the first child may hold
   */
  record Tagged(List<String> variants) implements Composition {
    /** Copies the list. */
    public Tagged {
      variants = List.copyOf(variants);
    }
  }
}
