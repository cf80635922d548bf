package io.arrowbic.recipes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Generates each library's Javadoc on its own, as the build does. */
class JavadocTest {
  static final List<String> LIBRARIES = List.of("arrowbic-core", "arrowbic-parquet");

  /** Javadoc spells a class that has no page of its own with its package. */
  private static final Pattern INTERNAL = Pattern.compile("arrowbic[./\\w]*[./]internal[./\\w]*");

  @TempDir Path directory;

  private static Path root(String library) {
    return Path.of("../..", library, "src/main/java");
  }

  static List<Path> sources(String library) throws IOException {
    return files(root(library).resolve("io"));
  }

  private static List<Path> files(Path directory) throws IOException {
    try (Stream<Path> files = Files.walk(directory)) {
      return files.filter(Files::isRegularFile).sorted().toList();
    }
  }

  @ParameterizedTest
  @FieldSource("LIBRARIES")
  void nothingInternalShows(String library) throws IOException {
    List<Path> pages = generate(library);
    assertThat(pages)
        .anyMatch(page -> page.endsWith("Arrowbic.html") || page.endsWith("Parquet.html"));
    List<String> shown = new ArrayList<>();
    for (Path page : pages) {
      INTERNAL
          .matcher(Files.readString(page, ISO_8859_1))
          .results()
          .forEach(name -> shown.add(page.getFileName() + ": " + name.group()));
    }
    assertThat(shown).isEmpty();
  }

  private List<Path> generate(String library) throws IOException {
    Path copies = directory.resolve("sources");
    Path pages = directory.resolve("pages");
    List<String> arguments = new ArrayList<>(List.of("-quiet", "-use", "-Xdoclint:all,-missing"));
    arguments.addAll(List.of("-encoding", "UTF-8", "-d", pages.toString()));
    arguments.addAll(List.of("-cp", System.getProperty("java.class.path")));
    arguments.addAll(List.of("-sourcepath", copies.toString()));
    // Other internal classes come from the class path, since their sources need optional libraries.
    for (Path file : sources(library)) {
      Path name = root(library).relativize(file);
      boolean isPublic = !name.toString().contains("internal");
      if (isPublic || Files.readString(file).contains("@hidden")) {
        Files.createDirectories(copies.resolve(name).getParent());
        Files.copy(file, copies.resolve(name));
      }
      if (isPublic && name.endsWith("package-info.java")) {
        arguments.add(name.getParent().toString().replaceAll("\\W", "."));
      }
    }
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    assertThat(
            ToolProvider.getSystemDocumentationTool()
                .run(null, errors, errors, arguments.toArray(String[]::new)))
        .as(() -> errors.toString(UTF_8))
        .isZero();
    return files(pages);
  }
}
