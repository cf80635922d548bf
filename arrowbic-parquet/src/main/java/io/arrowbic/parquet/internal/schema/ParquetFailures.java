package io.arrowbic.parquet.internal.schema;

import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.failure.Failures;
import io.arrowbic.internal.util.Printable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The wording of the engine's failures. */
public final class ParquetFailures {
  public static final String DAMAGED_REMEDY = "The file is damaged; copy or write it again.";

  private ParquetFailures() {}

  public static ArrowbicException damaged(String problem) {
    return damaged(problem, null);
  }

  public static ArrowbicException damaged(String problem, @Nullable Throwable cause) {
    return Failures.of("The Parquet file is damaged: " + problem, "Copy or write it again.", cause);
  }

  /** The file may well be sound. */
  public static ArrowbicException unknown(String what, Exception cause) {
    return Failures.of(
        what
            + " has an encoding, a codec or a type that this version does not know ("
            + Failures.reason(cause)
            + ")",
        "Upgrade Arrowbic, leave the column out, or write the file with its writer's default settings.",
        cause);
  }

  public static ArrowbicException undecodable(LeafColumn leaf, Exception cause) {
    if (Failures.reason(cause)
        .matches("(?i).*(not (yet )?implemented|unknown encoding|unsupported).*")) {
      return unknown("Column " + leaf.name(), cause);
    }
    return damaged(
        "column " + leaf.name() + " cannot be decoded (" + Failures.reason(cause) + ")", cause);
  }

  public static ArrowbicException unreadable(IOException cause) {
    return Failures.of(
        "The file cannot be read: " + Printable.line(cause.toString()),
        "Check that it exists, and its permissions or the connection.",
        cause);
  }

  public static ArrowbicException unwritable(Exception cause) {
    return Failures.of(
        "The Parquet data cannot be written: " + Failures.reason(cause),
        Failures.remedy(cause, "Check the file and its device, or the connection."),
        cause);
  }

  public static ArrowbicException encrypted(String what) {
    return Failures.of(
        what + " is encrypted, and encryption is not supported", "Write a decrypted copy.");
  }

  /** A column's path as a message quotes it. */
  public static String column(List<String> path) {
    return Printable.value(String.join(".", path));
  }
}
