package io.arrowbic.recipes.duckdb;

import io.arrowbic.Arrowbic;
import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.interop.Interop;
import io.arrowbic.io.ItemReader;
import java.io.IOException;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Properties;
import java.util.UUID;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.c.Data;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBResultSet;

/** Records go into DuckDB as a C stream, and a query's result comes back as records. */
public final class DuckDbQuery {
  /** A row of the input. */
  public record Trade(UUID id, String symbol, long quantity, Instant time) {}

  /** A row of the result. */
  public record Volume(String symbol, long total, Instant lastTime, List<UUID> ids) {}

  private static final int BATCH_ROWS = 32_768;
  private static final String QUERY =
      """
      SELECT symbol, sum(quantity) AS total, max(time) AS last_time, list(id ORDER BY time) AS ids
      FROM trades GROUP BY symbol ORDER BY symbol
      """;

  private DuckDbQuery() {}

  /** Prints the volumes of two trades. */
  public static void main(String[] args) throws IOException, SQLException {
    List<Trade> trades =
        List.of(
            new Trade(UUID.randomUUID(), "ABC", 10, Instant.parse("2026-01-02T09:00:00Z")),
            new Trade(UUID.randomUUID(), "ABC", 5, Instant.parse("2026-01-02T09:30:00Z")));
    try (BufferAllocator allocator = new RootAllocator()) {
      volumes(trades, allocator).forEach(System.out::println);
    }
  }

  /** Returns each symbol's volume, as an in-memory DuckDB sums it. */
  public static List<Volume> volumes(List<Trade> trades, BufferAllocator allocator)
      throws IOException, SQLException {
    // DuckDB keeps zoned timestamps in microseconds, and would cut finer ones without a word.
    Arrowbic arrowbic = Arrowbic.builder().allocator(allocator).timeUnit(ChronoUnit.MICROS).build();
    Interop interop = Interop.of(arrowbic);
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");

    try (ArrowbicArray<Trade> array = arrowbic.array(Trade.class, trades);
        ArrowReader input = interop.toReader(array, allocator);
        ArrowArrayStream stream = ArrowArrayStream.allocateNew(allocator);
        DuckDBConnection duckdb =
            (DuckDBConnection) DriverManager.getConnection("jdbc:duckdb:", settings);
        Statement statement = duckdb.createStatement()) {
      Data.exportArrayStream(allocator, input, stream);
      duckdb.registerArrowStream("trades", stream);
      try (DuckDBResultSet result = (DuckDBResultSet) statement.executeQuery(QUERY);
          ArrowReader output = (ArrowReader) result.arrowExportStream(allocator, BATCH_ROWS);
          ItemReader<Volume> volumes = interop.reader(output, Volume.class)) {
        return volumes.stream().toList();
      }
    }
  }
}
