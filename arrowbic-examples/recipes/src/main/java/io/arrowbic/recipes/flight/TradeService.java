package io.arrowbic.recipes.flight;

import io.arrowbic.Arrowbic;
import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.interop.Interop;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.arrow.flight.FlightServer;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.Location;
import org.apache.arrow.flight.NoOpFlightProducer;
import org.apache.arrow.flight.PutResult;
import org.apache.arrow.flight.Ticket;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;

/** A Flight service that owns the class: it sends its trades, and takes flagged ones back. */
public final class TradeService extends NoOpFlightProducer {
  /** The side of a trade. */
  public enum Side {
    BUY,
    SELL
  }

  /** An item that {@link AuditService} has no class for. */
  public record Trade(UUID id, Side side, double price, Instant time, List<String> tags) {}

  private final BufferAllocator allocator;
  private final Arrowbic arrowbic;
  private final List<Trade> trades;
  private final List<Trade> flagged = new CopyOnWriteArrayList<>();

  /** Serves {@code trades}, with Flight and Arrowbic on one allocator. */
  public TradeService(BufferAllocator allocator, List<Trade> trades) {
    this.allocator = allocator;
    this.arrowbic = Arrowbic.builder().allocator(allocator).build();
    this.trades = List.copyOf(trades);
  }

  /** Serves two trades and prints its port; after Enter, prints the trades that came back. */
  @SuppressWarnings("try") // The server's close may be interrupted.
  public static void main(String[] args) throws IOException, InterruptedException {
    List<Trade> trades =
        List.of(
            new Trade(UUID.randomUUID(), Side.BUY, 99.5, Instant.now(), List.of()),
            new Trade(UUID.randomUUID(), Side.SELL, 250, Instant.now(), List.of("block")));
    try (BufferAllocator allocator = new RootAllocator()) {
      TradeService service = new TradeService(allocator, trades);
      try (FlightServer server = service.start()) {
        System.out.println("Listening on port " + server.getPort() + ". Press Enter to stop.");
        System.in.read();
      }
      service.flagged().forEach(System.out::println);
    }
  }

  /** Listens on a free port of the loopback address. */
  public FlightServer start() throws IOException {
    return FlightServer.builder(allocator, Location.forGrpcInsecure("127.0.0.1", 0), this)
        .build()
        .start();
  }

  /** Returns the trades that clients have put. */
  public List<Trade> flagged() {
    return List.copyOf(flagged);
  }

  @Override
  public void getStream(CallContext context, Ticket ticket, ServerStreamListener out) {
    try (ArrowbicArray<Trade> array = arrowbic.array(Trade.class, trades);
        ArrowReader batches = Interop.of(arrowbic).toReader(array, allocator)) {
      out.start(batches.getVectorSchemaRoot(), batches);
      while (batches.loadNextBatch()) {
        out.putNext();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    out.completed();
  }

  @Override
  public Runnable acceptPut(CallContext context, FlightStream in, StreamListener<PutResult> ack) {
    return () -> {
      Interop interop = Interop.of(arrowbic).with(in.getDictionaryProvider());
      while (in.next()) {
        try (ArrowbicArray<Trade> batch = interop.wrap(in.getRoot(), Trade.class)) {
          flagged.addAll(batch.toList());
        }
      }
    };
  }
}
