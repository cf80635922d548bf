package io.arrowbic.internal.ipc;

import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.failure.Failures;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** What an input is, going by its first bytes. */
public enum FileKind {
  IPC_FILE("an Arrow IPC file", "Read it with Ipc."),
  IPC_STREAM("an Arrow IPC stream", "Read it with Ipc."),
  PARQUET("a Parquet file", "Read it with Parquet."),
  EMPTY("empty", "Check that its writer finished: even zero rows have a schema."),
  FEATHER_V1("a Feather version 1 file", "Write it again as Feather version 2, which is IPC."),
  GZIP("gzip-compressed", "Decompress it first."),
  ZSTD("zstd-compressed", "Decompress it first."),
  ZIP("a zip archive", "Unpack it first."),
  JSON("JSON text", "Convert it first, with a tool such as DuckDB or pyarrow."),
  TEXT("text, such as CSV", "Convert it first, with a tool such as DuckDB or pyarrow."),
  UNKNOWN("of an unknown format", "Check that it is the right file, and that its start is whole.");

  /** How many bytes {@link #of(byte[])} looks at. No whole IPC stream is shorter. */
  public static final int HEAD_BYTES = 32;

  private final String description;
  private final String remedy;

  FileKind(String description, String remedy) {
    this.description = description;
    this.remedy = remedy;
  }

  /** The kind of a regular file. A pipe would lose the bytes that this reads. */
  public static FileKind of(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return of(in.readNBytes(HEAD_BYTES));
    }
  }

  /** The kind of an input, from its first {@link #HEAD_BYTES} bytes or more, or all that it has. */
  public static FileKind of(byte[] start) {
    String head =
        new String(start, 0, Math.min(start.length, HEAD_BYTES), StandardCharsets.ISO_8859_1);
    if (head.isEmpty()) {
      return EMPTY;
    } else if (startsAs(head, "\377\377\377\377")) {
      return IPC_STREAM;
    } else if (startsAs(head, "ARROW1\0\0")) {
      return IPC_FILE;
    } else if (startsAs(head, "PAR1") && (head.length() <= 4 || !isText(head))) {
      return PARQUET;
    } else if (isText(head)) {
      return head.matches("(?s)(\357\273\277)?\\s*[\\[{].*") ? JSON : TEXT;
    } else if (head.startsWith("PARE")) {
      return PARQUET;
    } else if (isLegacyStream(start)) {
      return IPC_STREAM;
    } else if (head.startsWith("FEA1")) {
      return FEATHER_V1;
    } else if (head.startsWith("\037\213")) {
      return GZIP;
    } else if (head.startsWith("(\265/\375")) {
      return ZSTD;
    }
    return head.startsWith("PK") ? ZIP : UNKNOWN;
  }

  public boolean isIpc() {
    return this == IPC_FILE || this == IPC_STREAM;
  }

  /** The failure of a reader that was given this kind, where it {@code expected} another. */
  public ArrowbicException refusal(String expected) {
    return Failures.of("The input is " + description + ", not " + expected, remedy);
  }

  /** The failure for an input that begins as this kind, but ends {@code where} it must not. */
  public ArrowbicException truncated(String where) {
    return Failures.of(
        "The input begins as " + description + ", but is truncated: it ends " + where,
        "Check that its writer finished, and copy or write it again.");
  }

  /** An input that is cut within the magic bytes counts as their kind. */
  private static boolean startsAs(String head, String magic) {
    return head.startsWith(magic) || magic.startsWith(head);
  }

  private static boolean isText(String head) {
    return head.chars().allMatch(c -> c >= ' ' || c == '\t' || c == '\n' || c == '\r');
  }

  /** Before Arrow 0.15 a stream had no magic: just a length, then a flatbuffer's root offset. */
  private static boolean isLegacyStream(byte[] start) {
    if (start.length < 8) {
      return false;
    }
    ByteBuffer words = ByteBuffer.wrap(start).order(ByteOrder.LITTLE_ENDIAN);
    int length = words.getInt(0);
    int root = words.getInt(4);
    return (length | root) % 4 == 0 && root > 0 && root < Math.min(length, 64);
  }
}
