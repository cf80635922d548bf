package io.arrowbic.internal.text;

/** What messages say when Arrow's allocator refuses a buffer. */
public final class NoMemory {
  public static final String PROBLEM = "Arrow's allocator is out of memory";

  public static final String REMEDY =
      "Close arrays that are no longer needed, stream the items with a reader or writer, "
          + "or raise -XX:MaxDirectMemorySize or the allocator's limit.";

  private NoMemory() {}
}
