package io.arrowbic.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import io.arrowbic.io.Table.Item;
import io.arrowbic.io.Table.Mode;
import io.arrowbic.io.Table.Write;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Stores with few rights, and providers that differ from AWS's. */
@Timeout(120)
class ProvidersTest extends FilesFixture {
  private static final WriteOptions OVERWRITE = WriteOptions.DEFAULTS.withMode(WriteMode.OVERWRITE);

  @AutoClose private final FileSystem memory = Jimfs.newFileSystem(Configuration.unix());
  private final Bucket bucket = new Bucket(memory);

  @EachFormat
  void rightsToOnePartitionAreEnoughToReadAndWriteIt(Format format) {
    ItemFiles files = format.of(arrowbic);
    Table table = new Table(files, bucket.path("/lake/events/"), true);

    bucket.allowed = key -> key.startsWith("/lake/events/part=1/");
    for (String name : List.of("/lake/events/part=1/", "/lake/events/part=1")) {
      assertThat(table.read(bucket.path(name))).containsExactly(new Item("old", 1));
    }
    table.write(new Write("a", Mode.ONE_PARTITION));
    assertThatThrownBy(table::read).hasMessageContaining("403");

    bucket.allowed = key -> true;
    assertThat(table.read()).containsExactlyInAnyOrder(new Item("old", 0), new Item("a", 1));
    assertThat(bucket.keys()).hasSize(2);
  }

  @EachFormat
  void aPrefixWithTheAttributesOfADirectoryIsOne(Format format) {
    bucket.showsPrefixes = true;
    ItemFiles files = format.of(arrowbic).with(OVERWRITE);
    files.write(bucket.path("/table/"), Row.class, rows(0, 2));

    files.write(bucket.path("/table"), Row.class, rows(2, 3));

    assertThat(bucket.keys()).singleElement().asString().startsWith("/table/part-");
    assertThat(items(files.read(bucket.path("/table"), Row.class))).isEqualTo(rows(2, 3));
  }

  @EachFormat
  void aProviderWithNoRealPathsAndNoMovesIsReadAndRefusedByName(Format format) throws IOException {
    ItemFiles files = format.of(arrowbic).with(OVERWRITE);
    Path home = memory.getPath("/home");
    files.with(OVERWRITE.withPartitions("id")).write(home.resolve("table"), Row.class, rows(0, 2));
    files.write(home.resolve("file"), Row.class, rows(0, 2));
    List<String> before = tree(home);
    WatchedStore store = new WatchedStore(memory);
    store.watcher =
        name -> {
          if (name.equals("move") || name.equals("real")) {
            throw new UnsupportedOperationException();
          }
        };

    for (String name : List.of("table", "file")) {
      Path path = store.wrap(home.resolve(name));
      assertThatThrownBy(() -> files.write(path, Row.class, rows(2, 3)))
          .hasMessageContainingAll("the provider of the scheme watched", "OutputStream");
      assertThat(items(files.read(path, Row.class))).isEqualTo(rows(0, 2));
    }
    assertThat(tree(home)).isEqualTo(before);
  }

  /** A writer of 0.2 replaces its journal, first with a shorter list and then with none. */
  @Test
  void aJournalThatIsReplacedDuringARequestIsReadAgain() {
    ItemFiles files = Format.IPC.of(arrowbic);
    Path journal = bucket.path("/table/.arrowbic-commit.skip");
    files.write(bucket.path("/table/a.arrow"), Row.class, rows(0, 1));
    files.write(bucket.path("/table/newer.arrow"), Row.class, rows(1, 2));
    AtomicInteger left = new AtomicInteger(-1);
    for (int request = 0; left.get() < 0; request++) {
      for (List<String> lists : List.of(List.of("newer", "a"), List.of("a", "newer"))) {
        bucket.watcher = name -> {};
        assertThatCode(() -> Files.write(journal, List.of(lists.get(0) + ".arrow")))
            .doesNotThrowAnyException();
        left.set(request);
        bucket.watcher =
            name -> {
              if (left.getAndDecrement() == 0) {
                Files.write(journal, List.of(lists.get(1) + ".arrow"));
              }
            };

        assertThat(items(files.read(bucket.path("/table/"), Row.class)))
            .isIn(List.of(rows(0, 1), rows(1, 2)));
      }
    }
  }
}
