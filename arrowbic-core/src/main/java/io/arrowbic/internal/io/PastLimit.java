package io.arrowbic.internal.io;

import io.arrowbic.error.ArrowbicException;
import java.util.Locale;

/** The refusal of input that passes one of the {@code Limits}. */
public final class PastLimit {
  private PastLimit() {}

  /** {@code setting} is the method of {@code Limits} that raises the limit. */
  public static ArrowbicException of(String what, long limit, String setting) {
    return new ArrowbicException(
        String.format(
            Locale.ROOT,
            "%s is past the limit of %,d.\nIf the input is sound, raise the limit with Limits.%s.",
            what,
            limit,
            setting));
  }
}
