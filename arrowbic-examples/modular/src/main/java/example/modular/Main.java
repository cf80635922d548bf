package example.modular;

import example.modular.model.Reading;
import example.modular.model.Reading.Celsius;
import example.modular.model.Reading.Guess;
import example.modular.model.Reading.Located;
import example.modular.model.Reading.Quality;
import example.modular.model.Reading.Sensor;
import io.arrowbic.Arrowbic;
import io.arrowbic.io.Compression;
import io.arrowbic.io.ItemFiles;
import io.arrowbic.io.WriteOptions;
import io.arrowbic.ipc.Ipc;
import io.arrowbic.parquet.Parquet;
import java.nio.file.Path;
import java.util.List;

/** Writes a record to each file given, and prints it as read with its class and without. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    Arrowbic knowing = Arrowbic.builder().discover().build();
    Reading reading =
        new Reading(7, new Celsius(21.5), Quality.GOOD, List.of(new Sensor("a"), new Guess()));
    for (String file : args) {
      Path path = Path.of(file);
      ItemFiles files = format(knowing, file);
      files.write(path, Reading.class, List.of(reading));
      // A service with neither the classes nor the custom type reads the file and writes it again.
      ItemFiles stranger = format(Arrowbic.create(), file);
      try (var unknown = stranger.read(path)) {
        System.out.println(unknown.toList());
        stranger.write(path, unknown);
      }
      try (var same = files.read(path, Reading.class);
          var later = same.as(Located.class)) {
        System.out.println("equal: " + same.toList().equals(List.of(reading)));
        System.out.println(later.toList());
      }
    }
  }

  private static ItemFiles format(Arrowbic arrowbic, String file) {
    ItemFiles files = file.endsWith(".parquet") ? WithParquet.format(arrowbic) : Ipc.of(arrowbic);
    return files.with(WriteOptions.DEFAULTS.withCompression(Compression.ZSTD));
  }

  /** A class of its own, so that the application starts without Parquet's jars. */
  private static final class WithParquet {
    static ItemFiles format(Arrowbic arrowbic) {
      return Parquet.of(arrowbic);
    }
  }
}
