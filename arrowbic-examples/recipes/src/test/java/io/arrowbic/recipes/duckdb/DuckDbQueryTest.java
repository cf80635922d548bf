package io.arrowbic.recipes.duckdb;

import static org.assertj.core.api.Assertions.assertThat;

import io.arrowbic.recipes.duckdb.DuckDbQuery.Trade;
import io.arrowbic.recipes.duckdb.DuckDbQuery.Volume;
import io.arrowbic.testing.AllocatorTest;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DuckDbQueryTest extends AllocatorTest {
  private static Trade trade(int i) {
    return new Trade(new UUID(-i, i), "S" + i % 3, i, Instant.ofEpochSecond(i, 1000));
  }

  @Test
  void aQueryOverSeveralBatchesComesBackAsRecords() throws Exception {
    List<Trade> trades = IntStream.range(0, 40_000).mapToObj(DuckDbQueryTest::trade).toList();
    List<Volume> expected = new ArrayList<>();
    for (String symbol : List.of("S0", "S1", "S2")) {
      List<Trade> own = trades.stream().filter(trade -> trade.symbol().equals(symbol)).toList();
      expected.add(
          new Volume(
              symbol,
              own.stream().mapToLong(Trade::quantity).sum(),
              own.get(own.size() - 1).time(),
              own.stream().map(Trade::id).toList()));
    }
    assertThat(DuckDbQuery.volumes(trades, allocator)).isEqualTo(expected);
  }

  @Test
  void noTradesGiveNoRows() throws Exception {
    assertThat(DuckDbQuery.volumes(List.of(), allocator)).isEmpty();
  }
}
