package io.arrowbic.cli;

import io.arrowbic.inspect.FileFormat;
import io.arrowbic.io.Compression;
import io.arrowbic.io.ItemReader;
import io.arrowbic.io.WriteMode;
import io.arrowbic.io.WriteOptions;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "convert",
    description =
        "Streams the items of one or more inputs into a file or a directory, in either format.")
final class Convert implements Runnable {

  private final PrintWriter err;
  private final Locations locations;

  @Spec private @Nullable CommandSpec spec;

  // An arity of two would allow no option between the paths.
  @Parameters(
      arity = "1..*",
      paramLabel = "FILE... OUT",
      hideParamSyntax = true,
      description = {
        "The paths or URIs of Arrow IPC or Parquet files, or of directories of them.",
        "OUT ends in .parquet, .arrow or .arrows (the stream format), unless --to is given."
      })
  private List<String> paths = new ArrayList<>();

  @Mixin private ColumnOption columns = new ColumnOption();
  @Mixin private RowOptions rows = new RowOptions();

  @Option(names = "--to", paramLabel = "FORMAT", description = "ipc or parquet.")
  private @Nullable FileFormat format;

  @Option(
      names = "--compression",
      paramLabel = "CODEC",
      description =
          "none, zstd or snappy (Parquet only). The default is zstd for Parquet, and none for IPC.")
  private @Nullable Compression compression;

  @Option(names = "--level", paramLabel = "N", description = "The level of zstd, from 1 to 22.")
  private @Nullable Integer level;

  @Option(
      names = "--batch-rows",
      paramLabel = "N",
      description = "The most rows in a record batch or a row group.")
  private @Nullable Integer batchRows;

  @Option(
      names = "--partition-by",
      split = ",",
      paramLabel = "COLUMN",
      description = "Writes a directory of Hive partitions.")
  private List<String> partitions = new ArrayList<>();

  @Option(
      names = "--mode",
      paramLabel = "MODE",
      description =
          "append, replace_partitions or overwrite, for a directory that already holds data. With several inputs, a file is replaced only by overwrite.")
  private @Nullable WriteMode mode;

  Convert(PrintWriter err, Locations locations) {
    this.locations = locations;
    this.err = err;
  }

  @Override
  public void run() {
    if (paths.size() < 2) {
      throw new ParameterException(
          Objects.requireNonNull(spec).commandLine(), "Missing required parameter: 'OUT'");
    }
    List<Inputs.Input> inputs =
        paths.subList(0, paths.size() - 1).stream()
            .map(locations::convert)
            .map(Inputs.Input::of)
            .toList();
    Path path = locations.target(paths.get(paths.size() - 1));
    FileFormat target = format == null ? Formats.ofName(path) : format;
    InputGuard guard =
        new InputGuard(inputs, path, Objects.requireNonNullElse(mode, WriteMode.CREATE));
    guard.checkRows(
        rows.conditions().stream().map(Where::column).toList(), columns.isGiven(), partitions);
    try (Inputs all = new Inputs(inputs);
        ItemReader<Object> reader = all.reader(rows.narrow(columns.options()));
        ProgressBar bar = new ProgressBar(err, ProgressBar.onTerminal())) {
      if (partitions.isEmpty()) {
        partitions = guard.keptPartitions(reader.field());
      }
      Formats.copy(
          reader,
          path,
          target,
          guard.protect(options()),
          count -> bar.advance(count, reader.progress()));
    }
  }

  private WriteOptions options() {
    WriteOptions options = WriteOptions.DEFAULTS.withPartitions(partitions.toArray(String[]::new));
    if (mode != null) {
      options = options.withMode(mode);
    }
    if (level != null) {
      options =
          options.withCompression(Objects.requireNonNullElse(compression, Compression.ZSTD), level);
    } else if (compression != null) {
      options = options.withCompression(compression);
    }
    return batchRows == null ? options : options.withBatchRows(batchRows);
  }
}
