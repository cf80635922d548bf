package io.arrowbic.internal.util;

/** Words Hibernate's failure to load a part of an entity, which any codec may meet. */
public final class LazyLoading {
  public static final String REMEDY =
      "Write the items while their session is open, or fetch it first, as with a join fetch. To store only an entity's id, map its class to that with map(...); to leave the field out, declare @Column(ignore = true).";

  private LazyLoading() {}

  public static boolean failed(Throwable failure) {
    return failure.getClass().getName().equals("org.hibernate.LazyInitializationException");
  }

  public static String problem(Throwable failure) {
    return "the value has not been loaded (" + failure.getMessage() + ")";
  }
}
