package io.arrowbic.recipes.flight;

import static io.arrowbic.series.Series.col;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.arrowbic.Arrowbic;
import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.interop.Interop;
import org.apache.arrow.flight.AsyncPutListener;
import org.apache.arrow.flight.FlightClient;
import org.apache.arrow.flight.FlightDescriptor;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.Location;
import org.apache.arrow.flight.Ticket;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;

/**
 * A Flight client with none of the sender's classes: it prints large trades, and puts them back.
 */
public final class AuditService {
  private AuditService() {}

  /** Audits the service whose port on the loopback address is the argument. */
  @SuppressWarnings("try") // Flight declares that its close methods throw any exception.
  public static void main(String[] args) throws Exception {
    Location location = Location.forGrpcInsecure("127.0.0.1", Integer.parseInt(args[0]));
    try (BufferAllocator allocator = new RootAllocator();
        FlightClient client = FlightClient.builder(allocator, location).build();
        FlightStream in = client.getStream(new Ticket("trades".getBytes(UTF_8)))) {
      Interop interop =
          Interop.of(Arrowbic.builder().allocator(allocator).build())
              .with(in.getDictionaryProvider());
      while (in.next()) {
        try (ArrowbicArray<Object> batch = interop.wrap(in.getRoot());
            ArrowbicArray<Object> large = batch.filter(col("price").gt(100));
            VectorSchemaRoot root = interop.toRoot(large, allocator)) {
          large.forEach(System.out::println);
          FlightClient.ClientStreamListener out =
              client.startPut(FlightDescriptor.path("flagged"), root, new AsyncPutListener());
          out.putNext();
          out.completed();
          out.getResult();
        }
      }
    }
  }
}
