package io.arrowbic.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.arrowbic.Arrowbic;
import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.ipc.Ipc;
import io.arrowbic.testing.AllocatorTest;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.io.TempDir;

/** Runs the tool in this JVM. */
abstract class ToolFixture extends AllocatorTest {
  record Result(int status, String out, String err) {}

  final Arrowbic arrowbic = Arrowbic.builder().allocator(allocator).build();

  @TempDir Path directory;

  static Result run(Object... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status =
        Main.run(Stream.of(arguments).map(String::valueOf).toArray(String[]::new), out, err);
    return new Result(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** What a command prints, which must succeed with nothing on standard error. */
  static String output(Object... arguments) {
    Result result = run(arguments);
    assertThat(result.err()).isEmpty();
    assertThat(result.status()).isZero();
    return result.out();
  }

  Path write(String name, Field field, Object... values) {
    Path path = directory.resolve(name);
    try (ArrowbicArray<Object> array = arrowbic.array(field, Arrays.asList(values))) {
      Ipc.of(arrowbic).write(path, array);
    }
    return path;
  }
}
