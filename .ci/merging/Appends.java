import io.arrowbic.Arrowbic;
import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.io.ItemFiles;
import io.arrowbic.io.ItemReader;
import io.arrowbic.io.WriteMode;
import io.arrowbic.io.WriteOptions;
import io.arrowbic.ipc.Ipc;
import io.arrowbic.parquet.Parquet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.pojo.Field;

/**
 * Each argument is a folder of samples in IPC. Writes each sample to a directory beside it, and
 * prints the pairs of a directory and a sample that APPEND accepts, once it has read them together.
 */
class Appends {
  public static void main(String[] folders) throws IOException {
    Arrowbic arrowbic = Arrowbic.create();
    ItemFiles parquet = Parquet.of(arrowbic).with(WriteOptions.DEFAULTS.withMode(WriteMode.APPEND));
    for (String folder : folders) {
      Map<Path, Field> samples = new LinkedHashMap<>();
      for (Path sample : list(Path.of(folder))) {
        if (Files.isRegularFile(sample)) {
          Path own = Path.of(sample.toString().replaceFirst("\\.arrow$", ""));
          try (ArrowbicArray<Object> array = Ipc.of(arrowbic).read(sample)) {
            parquet.write(own, array);
            samples.put(own, array.field());
          }
        }
      }
      for (Path directory : list(Path.of(folder))) {
        if (Files.isDirectory(directory)) {
          samples.forEach((sample, field) -> offer(parquet, directory, sample, field));
        }
      }
    }
  }

  private static void offer(ItemFiles parquet, Path directory, Path sample, Field field) {
    try {
      parquet.writer(directory, field).abort();
    } catch (ArrowbicException refused) {
      if (!refused.getMessage().contains("OVERWRITE")) {
        throw refused;
      }
      return;
    }
    try (ItemReader<Object> both = parquet.reader(List.of(directory, sample))) {
      both.batches().forEach(ArrowbicArray::close);
    }
    System.out.println(directory + "\t" + sample);
  }

  private static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    }
  }
}
