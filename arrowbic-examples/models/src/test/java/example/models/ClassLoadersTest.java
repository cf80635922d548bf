package example.models;

import static org.assertj.core.api.Assertions.assertThat;

import io.arrowbic.Arrowbic;
import io.arrowbic.ipc.Ipc;
import io.arrowbic.testing.Jvm;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;

/** A server that drops an application must get its classes back. */
class ClassLoadersTest extends ModelTest {
  private static final String SOURCE =
      """
      import com.fasterxml.jackson.annotation.*;
      import java.util.*;
      public class App {
        public enum Colour { @JsonProperty("red") RED }
        @tools.jackson.databind.annotation.JsonNaming
        public record Part(@JsonProperty("n") int number) {}
        public static class Note { public String text = "n"; }
        public static class Item {
          private List<Part> parts = List.of(new Part(1));
          public Colour colour = Colour.RED;
          public example.models.Line line;
          @io.arrowbic.annotation.Column(json = true) public Note json = new Note();
          @JsonIgnore public String secret;
          public List<Part> getParts() { return parts; }
        }
      }
      """;

  @Test
  void noneOutlivesTheInstanceThatBoundItsClasses()
      throws IOException, ReflectiveOperationException, InterruptedException {
    Path file = Files.writeString(directory.resolve("App.java"), SOURCE);
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(
                    null,
                    null,
                    null,
                    "-proc:none",
                    "-cp",
                    Jvm.classPath(name -> true),
                    file.toString()))
        .isZero();
    List<WeakReference<ClassLoader>> loaders = new ArrayList<>();
    while (loaders.size() < 12) {
      loaders.add(usedOnce());
    }
    for (int round = 0;
        round < 50 && !loaders.stream().allMatch(loader -> loader.refersTo(null));
        round++) {
      System.gc();
      Thread.sleep(20);
    }
    assertThat(loaders).allMatch(loader -> loader.refersTo(null));
  }

  private WeakReference<ClassLoader> usedOnce() throws IOException, ReflectiveOperationException {
    try (URLClassLoader loader = new URLClassLoader(new URL[] {directory.toUri().toURL()})) {
      Class<?> type = loader.loadClass("App$Item");
      Arrowbic own = Arrowbic.builder().allocator(allocator).build();
      try (var written = own.array(List.of(type.getConstructor().newInstance()));
          var read = Ipc.of(own).fromBytes(Ipc.of(own).toBytes(written), type)) {
        assertThat(read.get(0)).isInstanceOf(type);
      }
      return new WeakReference<>(loader);
    }
  }
}
