import io.arrowbic.Arrowbic;
import io.arrowbic.io.ItemWriter;
import io.arrowbic.ipc.Ipc;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;

/** Writes IPC streams named ROWS.ENDING into a directory. */
public class Unfinished {
  enum Side {
    BUY,
    SELL
  }

  record Order(int id, String name, Side side) {}

  public static void main(String[] args) throws IOException {
    Ipc ipc = Ipc.of(Arrowbic.create());
    for (int rows : new int[] {0, 1, 64_000}) {
      for (String ending : new String[] {"committed", "aborted", "failed", "halted"}) {
        OutputStream out = Files.newOutputStream(Path.of(args[0], rows + "." + ending));
        ItemWriter<Order> writer = ipc.writer(out, Order.class);
        IntStream.range(0, rows).forEach(i -> writer.write(new Order(i, "n" + i, Side.SELL)));
        writer.flush();
        switch (ending) {
          case "committed" -> writer.commit();
          case "aborted" -> writer.abort();
          case "failed" -> fail(writer);
          default -> {}
        }
      }
    }
    Runtime.getRuntime().halt(0);
  }

  private static void fail(ItemWriter<Order> writer) {
    try {
      writer.writeAll(
          () -> {
            throw new ArithmeticException();
          });
    } catch (ArithmeticException expected) {
      // It has ended the writer.
    }
  }
}
