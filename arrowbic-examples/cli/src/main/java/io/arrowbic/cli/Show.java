package io.arrowbic.cli;

import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.internal.Internals;
import io.arrowbic.internal.bind.Binding;
import io.arrowbic.internal.data.ColumnData;
import io.arrowbic.io.ItemReader;
import java.util.Iterator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "show", description = "Prints the schema, and the first rows as a table.")
final class Show implements Runnable {
  private final Output out;

  @Mixin private InputOptions input = new InputOptions();

  @Option(
      names = {"-n", "--rows"},
      paramLabel = "N",
      description = "How many rows. The default is ${DEFAULT-VALUE}.")
  private int rows = 10;

  Show(Output out) {
    this.out = out;
  }

  @Override
  public void run() {
    if (rows < 0) {
      throw new IllegalArgumentException("--rows cannot be negative.");
    }
    try (ItemReader<Object> reader = input.open()) {
      String table = table(reader);
      out.println(SchemaText.of(reader.field(), reader.metadata()) + "\n\n" + table);
    }
  }

  private String table(ItemReader<Object> reader) {
    Binding<Object> binding = Internals.binder(FileFormat.ARROWBIC).regenerated(reader.field());
    Iterator<ArrowbicArray<Object>> batches = reader.batches().iterator();
    try (ColumnData.Builder head = new ColumnData.Builder()) {
      long seen = 0;
      while (seen <= rows && batches.hasNext()) {
        try (ArrowbicArray<Object> batch = batches.next();
            ColumnData data = Internals.content(batch).acquire();
            ColumnData part = data.slice(0, (int) Math.min(data.size(), rows - seen))) {
          part.slices().forEach(head::share);
          seen += data.size();
        }
      }
      try (ArrowbicArray<Object> first = Internals.array(binding, head.build(reader.field()))) {
        // The last line counts the rows, and only a read of the whole input could give their total.
        StringBuilder table = new StringBuilder(first.toTable(rows));
        return table.insert(table.lastIndexOf("\n") + 1, seen > rows ? "first " : "").toString();
      }
    }
  }
}
