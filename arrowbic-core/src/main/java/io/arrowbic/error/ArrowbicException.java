package io.arrowbic.error;

import io.arrowbic.internal.util.PlacedException;
import io.arrowbic.internal.util.Printable;
import org.jspecify.annotations.Nullable;

/**
 * Any failure of Arrowbic other than a misused call. The message says what went wrong on its first
 * line, and what to do about it on the next.
 */
@SuppressWarnings("exports") // The superclass is internal, and has no member that users can call.
public class ArrowbicException extends PlacedException {
  private static final long serialVersionUID = 1;

  /** Makes a failure from what went wrong and the remedy. */
  public ArrowbicException(String message) {
    this(message, null);
  }

  /** Makes a failure that keeps its cause. */
  public ArrowbicException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /** The message, with the control characters that names and values may hold spelled out. */
  @Override
  public String getMessage() {
    return Printable.lines(String.valueOf(super.getMessage()));
  }
}
