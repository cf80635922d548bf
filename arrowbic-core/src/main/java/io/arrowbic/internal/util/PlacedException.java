package io.arrowbic.internal.util;

import org.jspecify.annotations.Nullable;

/**
 * The parent of our exceptions. It holds their {@link FailurePlace}, so that they need no public
 * setters.
 *
 * @hidden
 */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know @hidden.
public abstract class PlacedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  final FailurePlace place = new FailurePlace();

  protected PlacedException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
