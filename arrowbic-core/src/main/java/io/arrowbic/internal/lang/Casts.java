package io.arrowbic.internal.lang;

/** The one unchecked cast, for values whose class is known only when a codec is bound. */
public final class Casts {
  private Casts() {}

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  public static <T> T unchecked(Object value) {
    return (T) value;
  }
}
