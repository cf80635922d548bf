package io.arrowbic;

import static org.assertj.core.api.Assertions.assertThat;

import io.arrowbic.error.ArrowbicException;
import io.arrowbic.testing.Jvm;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.arrow.memory.RootAllocator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DirectMemoryTest {
  @Test
  void runningOutNamesTheRemedyAndFreesEverything(@TempDir Path directory)
      throws IOException, InterruptedException {
    List<String> arguments = new ArrayList<>();
    ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(flag -> flag.startsWith("--"))
        .forEach(arguments::add);
    arguments.add("-XX:MaxDirectMemorySize=32m");
    arguments.addAll(
        List.of("-cp", System.getProperty("java.class.path"), TooMuch.class.getName()));

    assertThat(Jvm.run(directory, arguments).output())
        .contains("allocator is out of memory", "-XX:MaxDirectMemorySize", "held: 0");
  }

  static final class TooMuch {
    private TooMuch() {}

    public static void main(String[] args) {
      try (RootAllocator allocator = new RootAllocator()) {
        try {
          Arrowbic arrowbic = Arrowbic.builder().allocator(allocator).build();
          arrowbic.array(Collections.nCopies(100_000, new byte[1000])).close();
        } catch (ArrowbicException e) {
          System.out.println(e.getMessage());
        }
        System.out.println("held: " + allocator.getAllocatedMemory());
      }
    }
  }
}
