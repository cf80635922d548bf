package io.arrowbic.internal.vectors;

import org.apache.arrow.vector.types.pojo.ArrowType;

/**
 * The parent of {@code ArrowbicType}. It holds what binding adds, so that the type needs no public
 * setter.
 *
 * @hidden
 */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know @hidden.
public abstract class AttachableType extends ArrowType.ExtensionType implements Cloneable {
  TypeAttachment attachment = TypeAttachment.NONE;

  protected AttachableType() {}

  /** A copy is of the user's own class, and has its fields. */
  final AttachableType copyWith(TypeAttachment other) {
    try {
      AttachableType copy = (AttachableType) super.clone();
      copy.attachment = other;
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }
}
