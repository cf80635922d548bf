package io.arrowbic.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import io.arrowbic.Arrowbic;
import io.arrowbic.testing.Jvm;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

@Timeout(300)
@DisabledOnOs(OS.WINDOWS)
class SignalledCommitTest extends FilesFixture {
  /** Commits, and stops at one of that commit's requests until the JVM has begun to end. */
  public static void main(String[] args) throws IOException {
    Bucket bucket = new Bucket(Jimfs.newFileSystem(Configuration.unix()));
    WatchedStore store =
        args[0].equals("bucket") ? bucket : new WatchedStore(FileSystems.getDefault());
    Path table = args[0].equals("bucket") ? bucket.path("/table/") : store.wrap(Path.of(args[1]));
    CompletableFuture<Boolean> ending = new CompletableFuture<>();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> ending.complete(true)));
    ItemWriter<Row> writer =
        Format.IPC
            .of(Arrowbic.create())
            .with(WriteOptions.DEFAULTS.withPartitions("id"))
            .writer(table, Row.class);
    writer.writeAll(rows(0, 100));
    store.watcher =
        request -> {
          boolean inTurn = bucket.keys().stream().anyMatch(key -> key.contains("lease"));
          if (!ending.isDone() && (inTurn || !store.equals(bucket))) {
            System.out.println("committing");
            ending.join();
            LockSupport.parkNanos(300_000_000);
          } else if (request.equals("reply") && ending.isDone() && !inTurn) {
            System.out.println(
                bucket.keys().stream().filter(key -> key.contains("/.")).count()
                    + " hidden of "
                    + bucket.keys().size());
          }
        };
    writer.commit();
  }

  private String signalled(String place) throws Exception {
    Process process =
        Jvm.start(
            getClass(), directory.resolve("tmp"), List.of(), place, directory.resolve("table"));
    try {
      Jvm.await(process, "committing");
      process.toHandle().destroy();
      assertThat(process.waitFor(2, TimeUnit.MINUTES)).as("the JVM ends").isTrue();
      return process.inputReader(UTF_8).lines().collect(Collectors.joining("\n"));
    } finally {
      process.destroyForcibly().waitFor();
    }
  }

  @Test
  void sigtermWaitsForACommitThatIsStillWritingItsPartitions() throws Exception {
    signalled("local");

    assertThat(items(Format.IPC.of(arrowbic).read(directory.resolve("table"), Row.class)))
        .isEqualTo(rows(0, 100));
    assertThat(tree(directory)).noneMatch(entry -> entry.contains(".arrowbic"));
  }

  @Test
  void sigtermLeavesNoLeaseBehind() throws Exception {
    assertThat(signalled("bucket")).contains("0 hidden of 100");
  }
}
