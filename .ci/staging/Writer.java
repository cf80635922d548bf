import io.arrowbic.Arrowbic;
import io.arrowbic.io.ItemWriter;
import io.arrowbic.io.WriteMode;
import io.arrowbic.io.WriteOptions;
import io.arrowbic.parquet.Parquet;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** Keeps some writes unfinished, and commits others until it is killed. */
public class Writer {
  record Row(int batch, int id, int part) {}

  static List<Row> batch(int number, int rows) {
    return IntStream.range(0, rows).mapToObj(id -> new Row(number, id, id % 10)).toList();
  }

  public static void main(String[] args) {
    Path table = Path.of(args[0], "table");
    Path folder = Path.of(args[0], "folder");
    Parquet plain = Parquet.of(Arrowbic.create());
    Parquet parts = plain.with(WriteOptions.DEFAULTS.withPartitions("part").withMode(WriteMode.APPEND));
    parts.write(table, Row.class, batch(0, 100));
    plain.write(folder.resolve("0.parquet"), Row.class, batch(0, 100));

    List<ItemWriter<Row>> unfinished =
        List.of(parts.writer(table, Row.class), plain.writer(folder.resolve("open.parquet"), Row.class));
    for (ItemWriter<Row> writer : unfinished) {
      writer.writeAll(batch(-1, 100_000));
      writer.flush();
    }
    System.out.println("staging");
    for (int number = 1; number < 10_000; number++) {
      parts.write(table, Row.class, batch(number, 100));
      plain.write(folder.resolve(number + ".parquet"), Row.class, batch(number, 100));
    }
    unfinished.forEach(ItemWriter::abort);
  }
}
