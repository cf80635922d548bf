package io.arrowbic.ipc;

import io.arrowbic.Arrowbic;
import io.arrowbic.internal.files.FormatFiles;
import io.arrowbic.internal.files.IpcFormat;
import io.arrowbic.internal.files.format.FormatSettings;
import io.arrowbic.internal.util.Facades;
import io.arrowbic.io.ItemFiles;
import io.arrowbic.io.ReadOptions;
import io.arrowbic.io.WriteOptions;

/**
 * Items in Arrow's IPC formats, uncompressed unless the options say otherwise. Immutable and
 * thread-safe. {@link ItemFiles} has the calls, and says what they refuse.
 *
 * <pre>{@code
 * Ipc ipc = Ipc.of(Arrowbic.create());
 * ipc.write(Path.of("trades.arrow"), Trade.class, trades);
 * try (ArrowbicArray<Trade> array = ipc.read(Path.of("trades.arrow"), Trade.class)) {
 *   List<Trade> back = array.toList();
 * }
 * }</pre>
 *
 * <p>Bytes, streams and paths that end in {@code .arrows} are written in the stream format, and all
 * other paths in the file format. Reading takes either.
 */
public final class Ipc extends ItemFiles {
  private final ItemFiles calls;

  private Ipc(ItemFiles calls) {
    super(calls);
    this.calls = calls;
  }

  /** Returns the format for an instance's types and allocator, with the default options. */
  public static Ipc of(Arrowbic arrowbic) {
    return new Ipc(new FormatFiles(FormatSettings.of(Facades.open(arrowbic), new IpcFormat())));
  }

  @Override
  public Ipc with(ReadOptions options) {
    return new Ipc(calls.with(options));
  }

  @Override
  public Ipc with(WriteOptions options) {
    return new Ipc(calls.with(options));
  }
}
