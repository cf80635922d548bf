package io.arrowbic.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.arrowbic.inspect.FileFormat;
import io.arrowbic.io.ItemFiles;
import io.arrowbic.io.WriteMode;
import io.arrowbic.io.WriteOptions;
import io.arrowbic.ipc.Ipc;
import io.arrowbic.parquet.Parquet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** {@code convert} with several inputs, and with an output that is one of them. */
class CompactionTest extends ToolFixture {
  record Sale(int id, String day) {}

  record Bare(long id) {}

  private final ItemFiles parquet = Parquet.of(arrowbic);

  private Path file(String name, int id) throws IOException {
    Path path = directory.resolve(name);
    Files.createDirectories(path.getParent());
    (name.endsWith(".arrow") ? Ipc.of(arrowbic) : parquet)
        .write(path, Sale.class, List.of(new Sale(id, "a")));
    return path;
  }

  /** Two files for each of two days. */
  private Path days() {
    Path path = directory.resolve("days");
    for (int id : List.of(1, 3)) {
      parquet
          .with(WriteOptions.DEFAULTS.withPartitions("day").withMode(WriteMode.APPEND))
          .write(path, Sale.class, List.of(new Sale(id, "a"), new Sale(id + 1, "b")));
    }
    return path;
  }

  private static String rows(Object path) {
    return output("cat", path).replaceAll("\"id\"|\"day\"|\\W", "");
  }

  private Map<Path, Long> sizes() throws IOException {
    Map<Path, Long> sizes = new TreeMap<>();
    try (Stream<Path> all = Files.walk(directory)) {
      all.filter(Files::isRegularFile).forEach(file -> sizes.put(file, file.toFile().length()));
    }
    return sizes;
  }

  @Test
  void aDirectoryThatIsWrittenOverItselfKeepsItsPartitions() throws IOException {
    Path days = days();
    String before = rows(days);
    output(convert(days, days, "--to=parquet", "--mode=overwrite"));
    assertThat(rows(days)).isEqualTo(before);
    assertThat(parquet.info(days).files())
        .extracting(file -> file.path().getParent().getFileName().toString())
        .containsExactly("day=a", "day=b");
  }

  private static Object[] convert(Object... arguments) {
    return Stream.concat(Stream.of("convert"), Stream.of(arguments)).toArray();
  }

  private void assertRefused(String reason, Object... arguments) throws IOException {
    Map<Path, Long> before = sizes();
    Result result = run(convert(arguments));

    assertThat(result.err()).contains(reason).hasLineCount(1);
    assertThat(result.status()).isOne();
    assertThat(sizes()).isEqualTo(before);
  }

  @Test
  void inputsOfAnyFormatAndColumnsBecomeOneRowGroupInTheirOrder() throws IOException {
    Path bare = directory.resolve("bare.parquet");
    parquet.write(bare, Bare.class, List.of(new Bare(7)));
    Path out = directory.resolve("out.parquet");

    output(convert(file("z.parquet", 9), bare, file("a.arrow", 8), days(), out, "--where", "id>1"));

    assertThat(rows(out)).isEqualTo("9a7null8a3a2b4b");
    assertThat(parquet.info(out).files().get(0).rowGroups()).hasSize(1);
  }

  @Test
  void aFileCanBeRewrittenOrExtendedInPlace() throws IOException {
    Path a = file("a.parquet", 1);

    output(convert(a, "--compression", "snappy", a));
    output(convert(a, file("b.parquet", 2), a));

    assertThat(rows(a)).isEqualTo("1a2a");
    assertRefused("lose what", a, a, "--where", "id=1");
    assertRefused("lose what", a, directory.resolve("./a.parquet"), "--columns", "id");
  }

  @Test
  void aForgottenOutputDoesNotCostTheLastInput() throws IOException {
    Path a = file("a.parquet", 1);
    Path b = file("b.parquet", 2);
    Path c = file("c.parquet", 3);

    assertRefused("c.parquet exists", a, b, c);
    output(convert(a, b, c, "--mode", "overwrite"));

    assertThat(rows(c)).isEqualTo("1a2a");
    assertThat(run(convert(a)).status()).isEqualTo(2);
  }

  @Test
  void rowsAreStoredTwiceOnlyIfAnArgumentIsRepeatedForAnotherOutput() throws IOException {
    Path a = file("in/a.parquet", 1);
    Path out = directory.resolve("out.parquet");

    assertRefused("Two inputs lead to a.parquet", a.getParent(), a, out);
    assertRefused("Two inputs lead to a.parquet", a, a, a);
    output(convert(a, a, out));

    assertThat(rows(out)).isEqualTo("1a1a");
  }

  @Test
  void aDirectoryIsCompactedInPlace() throws IOException {
    Path days = days();

    assertRefused("--mode overwrite", days, days, "--to=parquet");
    assertRefused("rows twice", days, days, "--to=parquet", "--mode=append");
    assertRefused("both formats", days, days, "--to=ipc", "--mode=overwrite");
    assertRefused("inside an input", days, days.resolve("all.parquet"));
    assertRefused("lose what", days, days, "--to=parquet", "--mode=overwrite", "--where=day=a");
    output(convert(days, days, "--to=parquet", "--mode=overwrite", "--partition-by=day"));

    assertThat(rows(days)).isEqualTo("1a3a2b4b");
    assertThat(parquet.info(days).files()).hasSize(2);
  }

  @Test
  void onePartitionIsCompactedAndTheOthersStay() throws IOException {
    Path days = days();
    String[] options = {"--to=parquet", "--partition-by=day", "--mode=replace_partitions"};
    Path one = parquet.info(days).files().get(0).path();

    assertRefused("not among", days.resolve("day=a"), days, options[0], "--mode=overwrite");
    assertRefused("not among", one, days, options[0], options[1], options[2]);
    assertRefused("lose what", days, days, options[0], options[1], options[2], "--where=id=1");
    output(convert(days.resolve("day=a"), days, options[0], options[1], options[2]));
    assertThat(parquet.info(days).files()).hasSize(3);
    output(convert(days, days, options[0], options[1], options[2], "--where=day=b"));

    assertThat(parquet.info(days).files()).hasSize(2);
    assertThat(rows(days)).isEqualTo("1a3a2b4b");
  }

  @Test
  void aPartitionDoesNotGetItsOwnColumnIntoItsFiles() throws IOException {
    Path day = days().resolve("day=a");

    assertRefused("--mode replace_partitions", day, day, "--to=parquet", "--mode=overwrite");
  }

  @Test
  void aColumnThatOnlyDirectoriesNameIsNotLost() throws IOException {
    Path a = file("in/shop=1/a.parquet", 1);
    Path b = file("in/shop=2/b.parquet", 2);
    Path in = directory.resolve("in");

    assertRefused("the column shop", a, b.getParent(), in, "--to=parquet", "--mode=overwrite");
    output(convert(in, in, "--to=parquet", "--mode=overwrite"));

    assertThat(rows(in)).isEqualTo("1ashop12ashop2");
  }

  @Test
  void aFileThatArrivesDuringACompactionStopsIt() throws IOException {
    Path in = file("in/a.parquet", 1).getParent();
    InputGuard guard = new InputGuard(List.of(Inputs.Input.of(in)), in, WriteMode.OVERWRITE);

    WriteOptions options = guard.protect(WriteOptions.DEFAULTS.withMode(WriteMode.OVERWRITE));
    List<Sale> late = List.of(new Sale(2, "a"));

    try (var reader = parquet.reader(in)) {
      assertThatThrownBy(
              () ->
                  Formats.copy(
                      reader,
                      in,
                      FileFormat.PARQUET,
                      options,
                      count -> parquet.write(in.resolve("late.parquet"), Sale.class, late)))
          .hasMessageContaining("would lose late.parquet");
    }
    assertThat(rows(in)).isEqualTo("1a2a");
  }

  @Test
  void aHiddenDirectoryIsNoPartOfTheOutput() throws IOException {
    Path in = file("in/a.parquet", 1).getParent();

    output(convert(file("in/_incoming/b.parquet", 2), in, "--to=parquet", "--mode=append"));

    assertThat(rows(in)).isEqualTo("1a2a");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void linksDoNotHideAnInput() throws IOException {
    Path a = file("a.parquet", 1);
    Path in = Files.createDirectory(directory.resolve("in"));
    Path soft = Files.createSymbolicLink(in.resolve("soft.parquet"), a);
    Path hard = Files.createLink(directory.resolve("hard.parquet"), a);

    assertRefused("lose what", a, soft, "--columns=id");
    assertRefused("lose what", in, a, "--columns=id");
    assertRefused("rows twice", in, in, "--to=parquet", "--mode=append");
    output(convert(a, hard, "--columns=id"));

    assertThat(rows(a)).isEqualTo("1a");
  }

  @Test
  void aZipFileIsGuardedAsADirectoryIs() throws IOException {
    Path zip = directory.resolve("my data.zip");
    String in = "jar:" + zip.toUri() + "!/in";
    output(convert(file("a.parquet", 1), in + "/a.parquet"));
    output(convert(file("b.parquet", 2), in + "/b.parquet"));

    assertRefused("lose what", in + "/a.parquet", in + "/a.parquet", "--columns=id");
    assertRefused("the zip file", in, zip, "--to=parquet");
    output(convert(in + "/a.parquet", in + "/a.parquet"));
    output(convert(in, in + "/", "--to=parquet", "--mode=overwrite"));

    assertThat(rows(in)).isEqualTo("1a2a");
    assertThat(output("inspect", in)).contains("files: 1");
  }

  @Test
  void aProgramReadsSeveralPathsAsOne() throws IOException {
    try (var reader = parquet.reader(List.of(file("z.parquet", 9), days()));
        Stream<Object> items = reader.stream()) {
      assertThat(items).hasSize(5);
    }
    assertThatThrownBy(() -> parquet.reader(List.of())).hasMessageContaining("at least one");
  }
}
