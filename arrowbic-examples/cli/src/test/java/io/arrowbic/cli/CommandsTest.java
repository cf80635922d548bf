package io.arrowbic.cli;

import static io.arrowbic.internal.column.field.Fields.nullable;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.util.Json;
import io.arrowbic.io.ItemReader;
import io.arrowbic.io.WriteOptions;
import io.arrowbic.ipc.Ipc;
import io.arrowbic.parquet.Parquet;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.Test;

class CommandsTest extends ToolFixture {
  record Stop(String city) {}

  record Trip(int id, List<Stop> stops) {}

  private static final List<Trip> TRIPS =
      List.of(new Trip(1, List.of(new Stop("Tromsø"))), new Trip(2, null));
  private static final String JSON =
      """
      {"id":1,"stops":[{"city":"Tromsø"}]}
      {"id":2,"stops":null}
      """;

  private Path parquet(String name) {
    Path path = directory.resolve(name);
    Parquet.of(arrowbic)
        .with(WriteOptions.DEFAULTS.withMetadata(Map.of("geo", "{}")).withBatchRows(1))
        .write(path, Trip.class, TRIPS);
    return path;
  }

  @Test
  void theDemoShowsTheSameItemsOnBothSides() {
    List<String> lines = output("demo").lines().toList();
    List<String> items = lines.stream().filter(line -> line.startsWith("  Order[")).toList();

    assertThat(items).hasSize(6);
    assertThat(items.subList(3, 6)).isEqualTo(items.subList(0, 3));
    assertThat(lines)
        .contains("Class: Sender$Order", "Class: io.arrowbic.generated.Order, a record");
  }

  @Test
  void theFormatIsFoundFromTheContent() {
    Ipc.of(arrowbic).write(directory.resolve("really-ipc.parquet"), Trip.class, TRIPS);

    assertThat(output("cat", directory.resolve("really-ipc.parquet"))).isEqualTo(JSON);
    assertThat(output("cat", directory)).isEqualTo(JSON);
    assertThat(output("cat", parquet("really-parquet.arrow"))).isEqualTo(JSON);
    assertThat(run("cat", directory).err()).contains("both formats");
  }

  @Test
  void columnsCanBeChosen() {
    assertThat(output("cat", "--columns", "id", parquet("trips")))
        .isEqualTo("{\"id\":1}\n{\"id\":2}\n");
  }

  @Test
  void showPrintsTheSchemaAndTheFirstRows() {
    Path path = parquet("trips");
    String schema =
        """
        item: Trip, arrowbic.core.dataclass (struct)
          id: int32, not null
          stops: list<arrowbic.core.dataclass (struct)>
            city: utf8
        metadata:
          geo: {}
        """;

    assertThat(output("schema", path)).isEqualTo(schema + "rows: 2\n");
    assertThat(output("show", path))
        .startsWith(schema)
        .contains("Tromsø")
        .endsWith("\n2   null\n2 rows\n");
    assertThat(output("show", "-n", 1, path)).endsWith("}]\nfirst 1 row\n");
  }

  @Test
  void convertKeepsItemsClassesAndMetadata() {
    Path stream = directory.resolve("trips.arrows");
    Path back = directory.resolve("back");
    assertThat(output("convert", parquet("trips"), stream)).isEmpty();
    output("convert", "--to=parquet", "--partition-by=id", "--level=9", stream, back);

    assertThat(back.resolve("id=2")).isDirectory();
    assertThat(output("schema", back)).isEqualTo(output("schema", parquet("trips")));
    try (ArrowbicArray<Trip> trips = Parquet.of(arrowbic).read(back, Trip.class)) {
      assertThat(trips.toList()).isEqualTo(TRIPS);
    }
  }

  @Test
  void convertKeepsNullItemsAndTheirColumn() {
    Path in =
        write(
            "in",
            Fields.struct("objects", List.of(nullable("a", ArrowType.Utf8.INSTANCE))),
            Map.of(),
            null);
    Path out = directory.resolve("out.parquet");
    output("convert", in, out);

    assertThat(output("cat", out)).isEqualTo("{\"a\":null}\nnull\n");
    try (ItemReader<Object> reader = Parquet.of(arrowbic).reader(out)) {
      assertThat(reader.itemColumn()).hasValue("objects");
    }
  }

  @Test
  void aFailedConversionLeavesNoOutput() throws IOException {
    Path in = directory.resolve("in.arrows");
    Ipc.of(arrowbic).write(in, Trip.class, TRIPS);
    Files.write(in, Arrays.copyOf(Files.readAllBytes(in), (int) Files.size(in) - 8));

    assertThat(run("convert", in, directory.resolve("out.parquet")).status()).isOne();
    assertThat(directory.toFile().list()).containsExactly("in.arrows");
  }

  @Test
  void eachFailureIsOneLine() throws IOException {
    Path csv = Files.writeString(directory.resolve("table.csv"), "a,b\n1,2\n");
    Map<String, Result> failures =
        Map.of(
            "CSV", run("cat", csv),
            "no such file", run("show", directory.resolve("@missing")),
            "no Arrow IPC or Parquet file", run("schema", directory),
            "--to", run("convert", parquet("trips"), "out.csv"),
            "1 to 22",
                run("convert", "--level=40", parquet("trips"), directory.resolve("out.arrow")),
            "arrowbic cat --help", run("cat"),
            "'dog'", run("dog"));

    failures.forEach(
        (cause, result) -> {
          assertThat(result.status()).isPositive();
          assertThat(result.out()).isEmpty();
          assertThat(result.err())
              .startsWith("arrowbic: ")
              .contains(cause)
              .doesNotContain("Exception")
              .hasLineCount(1);
        });
  }

  @Test
  void aValueThatCannotBePrintedIsNamedWithItsFile() throws IOException {
    Path path = write("words.arrow", Field.nullable("word", ArrowType.Utf8.INSTANCE), "a", "@@@@");
    Files.writeString(
        path, Files.readString(path, ISO_8859_1).replace("@@@@", "@@@\377"), ISO_8859_1);

    assertThat(run("cat", path).err()).contains("at row 1 in " + path, "not UTF-8");
  }

  @Test
  void aClosedPipeIsNoFailureButAFullDiskIs() {
    Path path = parquet("trips");
    Map.of("Broken pipe", 0, "No space left on device", 1)
        .forEach(
            (reason, status) -> {
              OutputStream failing =
                  new OutputStream() {
                    @Override
                    public void write(int value) throws IOException {
                      throw new IOException(reason);
                    }
                  };
              ByteArrayOutputStream err = new ByteArrayOutputStream();

              assertThat(Main.run(new String[] {"cat", path.toString()}, failing, err))
                  .isEqualTo(status);
              assertThat(err.toString(UTF_8).lines())
                  .hasSize(status)
                  .allMatch(line -> line.contains(reason));
            });
  }

  @Test
  void noControlCharacterOfAFileReachesTheTerminal() {
    String hostile = "\u001b[2J\u009b\r\u202e";
    Field column =
        Fields.withExtension(
            nullable(hostile, ArrowType.Utf8.INSTANCE),
            hostile,
            Json.mapper().createObjectNode().put("item_pyclass_name", hostile).toString());
    Path path = write("hostile", Fields.struct("", List.of(column)), Map.of(hostile, hostile));

    for (String printed :
        List.of(
            output("cat", path),
            output("show", path),
            output("schema", "--java", path),
            run("cat", "--columns=x", path).err(),
            run("cat", directory.resolve("\u001b[2J")).err())) {
      assertThat(printed).contains("[2J").doesNotContain("\u001b", "\u009b", "\r", "\u202e");
    }
  }

  @Test
  void theProgressBarIsWipedAtTheEnd() {
    StringWriter screen = new StringWriter();
    try (ProgressBar bar = new ProgressBar(new PrintWriter(screen), true)) {
      bar.advance(1500, 0.5);
    }
    assertThat(screen.toString()).matches("\r\\[#{15}-{15}]  50% 1,500 rows\r {48}\r");
  }
}
