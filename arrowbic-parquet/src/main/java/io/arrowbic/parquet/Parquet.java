package io.arrowbic.parquet;

import io.arrowbic.Arrowbic;
import io.arrowbic.internal.Internals;
import io.arrowbic.internal.files.Store;
import io.arrowbic.io.ItemFiles;
import io.arrowbic.io.ReadOptions;
import io.arrowbic.io.WriteOptions;

/**
 * Items in Parquet, with zstd unless the options say otherwise. Pages are written with checksums,
 * which reading verifies, and only the columns that a class has are read.
 */
public final class Parquet extends ItemFiles {
  private final Store store;

  private Parquet(Store store) {
    super(store);
    this.store = store;
  }

  /** Returns the format for an instance's types and allocator, with the default options. */
  public static Parquet of(Arrowbic arrowbic) {
    return new Parquet(Store.of(Internals.binder(arrowbic), new ParquetFormat()));
  }

  @Override
  public Parquet with(ReadOptions options) {
    return new Parquet(store.with(options));
  }

  @Override
  public Parquet with(WriteOptions options) {
    return new Parquet(store.with(options));
  }
}
