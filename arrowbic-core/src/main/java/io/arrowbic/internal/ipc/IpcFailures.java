package io.arrowbic.internal.ipc;

import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.failure.Failures;
import io.arrowbic.io.Limits;
import java.io.IOException;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The wording of the engine's failures. */
final class IpcFailures {
  private IpcFailures() {}

  static ArrowbicException damaged(String problem) {
    return damaged(problem, null);
  }

  static ArrowbicException damaged(String problem, @Nullable Throwable cause) {
    return Failures.of("The Arrow data is damaged: " + problem, "Copy or write it again.", cause);
  }

  /** Runs code that walks a flatbuffer, whose accessors check nothing but the array's bounds. */
  static <T> T parsing(String what, Supplier<T> parser) {
    try {
      return parser.get();
    } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
      throw damaged(what + " is malformed", e);
    }
  }

  static ArrowbicException io(String action, IOException cause) {
    return Failures.of(
        "The IPC data cannot be "
            + action
            + ": "
            + Objects.requireNonNullElse(cause.getMessage(), cause.toString()),
        Failures.remedy(cause, "Check the file and its device, or the connection."),
        cause);
  }

  static void checkMetadataSize(long size, Limits limits) {
    if (size > limits.metadataBytes()) {
      throw Failures.pastLimit(
          "Metadata of " + size + " bytes", limits.metadataBytes(), "withMetadataBytes");
    }
  }

  static void checkMessageSize(long size, Limits limits) {
    if (size > limits.messageBytes()) {
      throw Failures.pastLimit(
          "A message of at least " + size + " bytes", limits.messageBytes(), "withMessageBytes");
    }
  }
}
