package io.arrowbic.internal.util;

import java.util.Objects;
import java.util.stream.Stream;
import org.apache.arrow.memory.OutOfMemoryException;

/** What messages say when memory runs out, for each thing that a user may have been doing. */
public enum MemoryAdvice {
  ARRAY("Close arrays that are no longer needed, stream the items with a reader or writer"),
  READ("Stream the items with reader(...), read fewer rows or columns"),
  READER("Close each batch, keep fewer of the items, read fewer columns"),
  WRITER(
      "Close arrays and writers that are no longer needed, give the builder a smaller chunkBytes"),
  BYTES("Write to a file or an OutputStream"),
  LIST("Iterate over the array, which makes a few items at a time");

  private static final int MAX_CAUSES = 16;

  private final String advice;

  MemoryAdvice(String advice) {
    this.advice = advice;
  }

  /** Whether a failure comes from a lack of memory, however Arrow or a codec has wrapped it. */
  public static boolean caused(Throwable failure) {
    return causes(failure)
        .anyMatch(
            cause -> cause instanceof OutOfMemoryException || cause instanceof OutOfMemoryError);
  }

  /** Which memory ran out, as a clause. */
  public static String problem(Throwable failure) {
    return isHeap(failure)
        ? "the Java heap is out of memory"
        : "Arrow's allocator is out of memory";
  }

  /** What to do about it, as a sentence. */
  public String remedy(Throwable failure) {
    return advice
        + ", or raise "
        + (isHeap(failure) ? "-Xmx." : "-XX:MaxDirectMemorySize or the allocator's limit.");
  }

  /** The JVM and Netty refuse direct memory with the same Error, and say so only in its text. */
  private static boolean isHeap(Throwable failure) {
    return causes(failure)
        .anyMatch(
            cause ->
                cause instanceof OutOfMemoryError
                    && !String.valueOf(cause.getMessage())
                        .matches("(?is).*(direct|unable to allocate).*"));
  }

  /** A failure and its causes. */
  public static Stream<Throwable> causes(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(MAX_CAUSES);
  }
}
