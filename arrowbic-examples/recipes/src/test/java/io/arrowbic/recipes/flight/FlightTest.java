package io.arrowbic.recipes.flight;

import static org.assertj.core.api.Assertions.assertThat;

import io.arrowbic.recipes.flight.TradeService.Side;
import io.arrowbic.recipes.flight.TradeService.Trade;
import io.arrowbic.testing.AllocatorTest;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.flight.FlightServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlightTest extends AllocatorTest {
  @TempDir Path directory;

  @Test
  @SuppressWarnings("try")
  void aServiceWithoutTheClassesSendsEqualItemsBack() throws Exception {
    List<Trade> trades =
        IntStream.range(0, 40_000)
            .mapToObj(
                i ->
                    new Trade(
                        new UUID(0, i),
                        i % 2 == 0 ? Side.BUY : Side.SELL,
                        i % 9_999 == 1 ? 250 : 50,
                        Instant.ofEpochSecond(i, i),
                        List.of("t" + i)))
            .toList();
    TradeService service = new TradeService(allocator, trades);
    Path output = directory.resolve("output");

    try (FlightServer server = service.start()) {
      Process audit =
          new ProcessBuilder(command(server.getPort()))
              .redirectErrorStream(true)
              .redirectOutput(output.toFile())
              .start();
      try {
        assertThat(audit.waitFor(2, TimeUnit.MINUTES)).isTrue();
        assertThat(audit.exitValue()).as(Files.readString(output)).isZero();
      } finally {
        audit.destroyForcibly();
      }
    }

    assertThat(Files.readString(output))
        .contains("Trade[id=00000000-0000-0000-0000-000000000001, side=SELL, price=250.0");
    assertThat(service.flagged())
        .hasSize(5)
        .isEqualTo(trades.stream().filter(trade -> trade.price() > 100).toList());
  }

  /** A JVM that has the libraries, and of this module only {@link AuditService}. */
  private List<String> command(int port) throws Exception {
    Path classes =
        Path.of(AuditService.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    String name = AuditService.class.getName().replace('.', '/') + ".class";
    Files.createDirectories(directory.resolve(name).getParent());
    Files.copy(classes.resolve(name), directory.resolve(name));
    String libraries =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> !Path.of(entry).startsWith(classes.getParent()))
            .collect(Collectors.joining(File.pathSeparator));
    assertThat(libraries).contains("flight-core");

    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(flag -> flag.startsWith("--"))
        .forEach(command::add);
    command.addAll(
        List.of(
            "-cp",
            directory + File.pathSeparator + libraries,
            AuditService.class.getName(),
            "" + port));
    return command;
  }
}
