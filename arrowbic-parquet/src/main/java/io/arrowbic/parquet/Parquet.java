package io.arrowbic.parquet;

import io.arrowbic.Arrowbic;
import io.arrowbic.internal.files.FormatFiles;
import io.arrowbic.internal.files.format.FormatSettings;
import io.arrowbic.internal.util.Facades;
import io.arrowbic.io.ReadOptions;
import io.arrowbic.io.WriteOptions;

/**
 * Items in Parquet, with zstd unless the options say otherwise. Pages are written with checksums,
 * which reading verifies, and only the columns that a class has are read.
 */
@SuppressWarnings("exports") // The parent shows users only what ItemFiles has.
public final class Parquet extends FormatFiles {
  private final FormatSettings settings;

  private Parquet(FormatSettings settings) {
    super(settings);
    this.settings = settings;
  }

  /** Returns the format for an instance's types and allocator, with the default options. */
  public static Parquet of(Arrowbic arrowbic) {
    return new Parquet(FormatSettings.of(Facades.open(arrowbic), new ParquetFormat()));
  }

  @Override
  public Parquet with(ReadOptions options) {
    return new Parquet(settings.with(options));
  }

  @Override
  public Parquet with(WriteOptions options) {
    return new Parquet(settings.with(options));
  }
}
