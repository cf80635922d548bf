package io.arrowbic.ipc;

import io.arrowbic.Arrowbic;
import io.arrowbic.internal.files.FormatFiles;
import io.arrowbic.internal.files.IpcFormat;
import io.arrowbic.internal.files.format.FormatSettings;
import io.arrowbic.internal.util.Facades;
import io.arrowbic.io.ReadOptions;
import io.arrowbic.io.WriteOptions;

/**
 * Items in Arrow's IPC formats, uncompressed unless the options say otherwise.
 *
 * <p>Bytes, streams and paths that end in {@code .arrows} are written in the stream format, and all
 * other paths in the file format. Reading takes either.
 */
@SuppressWarnings("exports") // The parent shows users only what ItemFiles has.
public final class Ipc extends FormatFiles {
  private final FormatSettings settings;

  private Ipc(FormatSettings settings) {
    super(settings);
    this.settings = settings;
  }

  /** Returns the format for an instance's types and allocator, with the default options. */
  public static Ipc of(Arrowbic arrowbic) {
    return new Ipc(FormatSettings.of(Facades.open(arrowbic), new IpcFormat()));
  }

  @Override
  public Ipc with(ReadOptions options) {
    return new Ipc(settings.with(options));
  }

  @Override
  public Ipc with(WriteOptions options) {
    return new Ipc(settings.with(options));
  }
}
