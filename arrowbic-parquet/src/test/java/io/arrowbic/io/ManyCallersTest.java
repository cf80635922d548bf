package io.arrowbic.io;

import static io.arrowbic.series.Series.col;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.arrowbic.Arrowbic;
import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.util.ExitGuard;
import io.arrowbic.testing.Jvm;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.memory.AllocationListener;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/**
 * Hundreds of callers at once, on virtual threads where Java has them. They run in a second JVM,
 * which can be killed if it hangs. {@code -Darrowbic.soakSeconds=600} makes the soak a long one.
 */
@Timeout(value = 1, unit = TimeUnit.DAYS)
class ManyCallersTest extends FilesFixture {
  private static final int SOAK_SECONDS = Integer.getInteger("arrowbic.soakSeconds", 0);
  private static final boolean VIRTUAL = Runtime.version().feature() >= 21;
  private static final int CORES = 2;
  private static final List<String> FLAGS = List.of("-XX:ActiveProcessorCount=" + CORES, "-Xmx2g");

  /** Our four pools, the threads that Dataset starts for its calls, and the JVM's own. */
  private static final int MAX_THREADS = 40 * CORES;

  private static final ThreadLocal<Boolean> IS_CALLER = ThreadLocal.withInitial(() -> false);

  record Entry(int id, int day, String name, List<Integer> parts) {
    Entry {
      if (!IS_CALLER.get()) {
        throw new AssertionError("A constructor ran on " + Thread.currentThread());
      }
    }
  }

  enum Call {
    BYTES,
    STREAM,
    FILE,
    PARTITIONS,
    APPEND,
    FILTER,
    EARLY_CLOSE,
    ABORT,
    CUT_INPUT,
    ARRAYS
  }

  @Test
  void twoHundredRequestsForParquetAllFinish() throws Exception {
    run("requests", 200, 3, 0);
  }

  @Test
  void mixedCallsLeaveNoErrorAndNoLeak() throws Exception {
    run("soak", 400, 2, SOAK_SECONDS);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aHookStillWritesAndReadsWhileOtherCallersFillThePools() throws Exception {
    Path temporary = directory.resolve("tmp");
    Path out = Files.createDirectory(directory.resolve("out"));
    Process process = Jvm.start(getClass(), temporary, FLAGS, "ending", 30, 0, 3600, out);
    try {
      Jvm.await(process, "busy");
      process.toHandle().destroy();
      assertThat(process.waitFor(5, TimeUnit.MINUTES)).as("the JVM ends").isTrue();
      Jvm.await(process, "read 40000");
    } finally {
      process.destroyForcibly().waitFor();
    }
    assertThat(tree(temporary)).isEmpty();
  }

  private void run(String kind, int callers, int rounds, int seconds) throws Exception {
    Path temporary = directory.resolve("tmp");
    Path out = Files.createDirectory(directory.resolve("out"));
    Process process = Jvm.start(getClass(), temporary, FLAGS, kind, callers, rounds, seconds, out);
    try {
      assertThat(process.waitFor(seconds + 300L, TimeUnit.SECONDS)).as("all finish").isTrue();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      assertThat(process.exitValue()).as(output).isZero();
      System.out.print(output);
    } finally {
      process.destroyForcibly().waitFor();
    }
  }

  public static void main(String[] args) throws Exception {
    boolean mixed = !args[0].equals("requests");
    int callers = Integer.parseInt(args[1]);
    int rounds = Integer.parseInt(args[2]);
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(Long.parseLong(args[3]));
    Path out = Path.of(args[4]);
    IS_CALLER.set(true);
    try (BufferAllocator allocator = new RootAllocator(new DatasetWatch(), Long.MAX_VALUE)) {
      Load load = new Load(Arrowbic.builder().allocator(allocator).build(), out);
      CountDownLatch started = new CountDownLatch(callers);
      ExecutorService threads = callerThreads();
      List<Future<Integer>> results = new ArrayList<>();
      for (int i = 0; i < callers; i++) {
        Random random = new Random(i);
        Path own = out.resolve("caller" + i);
        Callable<Integer> caller =
            () -> {
              IS_CALLER.set(true);
              started.countDown();
              started.await();
              int done = 0;
              for (; done < rounds || System.nanoTime() - end < 0; done++) {
                load.call(mixed, random, own);
                // As for the next request. A virtual thread would otherwise keep its carrier.
                Thread.sleep(1);
              }
              return done;
            };
        results.add(threads.submit(caller));
      }
      if (args[0].equals("ending")) {
        threads.submit(() -> load.addHook(threads)).get();
        System.out.println("busy");
      }
      long calls = 0;
      for (Future<Integer> result : results) {
        calls += result.get();
      }
      threads.shutdown();
      load.checkTables();
      int peak = ManagementFactory.getThreadMXBean().getPeakThreadCount() - (VIRTUAL ? 0 : callers);
      System.out.println(args[0] + ": " + calls + " calls, and at most " + peak + " other threads");
      assertThat(peak).as("platform threads").isLessThanOrEqualTo(MAX_THREADS);
      assertThat(allocator.getAllocatedMemory()).as("bytes still allocated").isZero();
      assertThat(allocator.getChildAllocators()).isEmpty();
      // Windows keeps a library's file for as long as it is loaded.
      assertThat(tree(Path.of(System.getProperty("java.io.tmpdir"))))
          .allMatch(name -> name.startsWith("jnilib-") || name.contains("zstd"));
      assertThat(tree(out)).allMatch(name -> name.startsWith("table-") && !name.contains("/."));
      awaitEndOfWorkers();
    } catch (Throwable e) {
      e.printStackTrace(System.out);
      System.exit(1);
    }
  }

  private static ExecutorService callerThreads() throws ReflectiveOperationException {
    return VIRTUAL
        ? (ExecutorService)
            Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null)
        : Executors.newCachedThreadPool();
  }

  private static void awaitEndOfWorkers() throws InterruptedException {
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (thread.getName().startsWith("arrowbic-")) {
        thread.join();
      }
    }
  }

  /**
   * The hang needs bad luck, but its cause does not. Each write by Dataset has a child allocator.
   */
  private static final class DatasetWatch implements AllocationListener {
    private final AtomicInteger writes = new AtomicInteger();

    @Override
    public void onChildAdded(BufferAllocator parent, BufferAllocator child) {
      assertThat(Thread.currentThread().toString()).doesNotStartWith("VirtualThread");
      assertThat(writes.incrementAndGet()).as("writes at once").isLessThanOrEqualTo(4 * CORES);
    }

    @Override
    public void onChildRemoved(BufferAllocator parent, BufferAllocator child) {
      writes.decrementAndGet();
    }
  }

  /** The calls, each of which checks its own result. */
  private static final class Load {
    private static final List<Call> CALLS = List.of(Call.values());
    private static final WriteOptions BY_DAY = WriteOptions.DEFAULTS.withPartitions("day");

    private final List<Entry> all =
        IntStream.range(0, 140_000)
            .mapToObj(i -> new Entry(i, i % 3, i % 9 == 0 ? null : "n" + i % 500, List.of(i, 1)))
            .toList();
    private final Map<Format, AtomicInteger> appends = new EnumMap<>(Format.class);
    private final Arrowbic arrowbic;
    private final Path out;

    Load(Arrowbic arrowbic, Path out) {
      this.arrowbic = arrowbic;
      this.out = out;
      Stream.of(Format.values()).forEach(format -> appends.put(format, new AtomicInteger()));
    }

    void call(boolean mixed, Random random, Path own) throws IOException {
      Format format = mixed && random.nextBoolean() ? Format.IPC : Format.PARQUET;
      Call call = mixed ? CALLS.get(random.nextInt(CALLS.size())) : Call.BYTES;
      boolean large = random.nextInt(8) == 0;
      // Only an array of over 128,000 rows is shared among threads.
      List<Entry> items =
          all.subList(0, !large ? 1 + random.nextInt(300) : call == Call.ARRAYS ? 140_000 : 70_000);
      ItemFiles files = format.of(arrowbic);
      switch (call) {
        case BYTES -> check(files.fromBytes(bytes(files, items), Entry.class), items);
        case STREAM -> stream(files, items);
        case FILE -> {
          files.write(own, Entry.class, items);
          check(files.read(own, Entry.class), items);
        }
        case PARTITIONS -> {
          files.with(BY_DAY).write(own, Entry.class, items);
          check(
              files.read(own, Entry.class),
              items.stream().sorted(Comparator.comparing(Entry::day)).toList());
        }
        case APPEND -> {
          files
              .with(BY_DAY.withMode(WriteMode.APPEND))
              .write(out.resolve("table-" + format), Entry.class, all.subList(0, 2));
          appends.get(format).incrementAndGet();
        }
        case FILTER -> {
          files.write(own, Entry.class, items);
          check(
              files.with(ReadOptions.DEFAULTS.withFilter(col("day").eq(1))).read(own, Entry.class),
              items.stream().filter(item -> item.day == 1).toList());
        }
        case EARLY_CLOSE -> {
          files.with(WriteOptions.DEFAULTS.withBatchRows(9000)).write(own, Entry.class, items);
          try (ItemReader<Entry> reader = files.reader(own, Entry.class)) {
            assertThat(reader.iterator().next()).isEqualTo(items.get(0));
          }
        }
        case ABORT -> {
          try (ItemWriter<Entry> writer = files.writer(own, Entry.class)) {
            writer.writeAll(items);
            writer.abort();
          }
          assertThat(own).doesNotExist();
        }
        case CUT_INPUT -> {
          byte[] whole = bytes(files, items);
          assertThatThrownBy(
                  () -> files.fromBytes(Arrays.copyOf(whole, whole.length - 20), Entry.class))
              .isInstanceOf(ArrowbicException.class)
              .hasMessageContaining("truncated");
        }
        case ARRAYS -> arrays(items);
      }
      delete(own);
    }

    private byte[] bytes(ItemFiles files, List<Entry> items) {
      try (ArrowbicArray<Entry> array = arrowbic.array(Entry.class, items)) {
        return files.toBytes(array);
      }
    }

    private void stream(ItemFiles files, List<Entry> items) {
      ByteArrayOutputStream sent =
          new ByteArrayOutputStream() {
            @Override
            public void flush() {
              assertThat(IS_CALLER.get()).as("on the caller's thread").isTrue();
            }
          };
      try (ItemWriter<Entry> writer = files.writer(sent, Entry.class)) {
        items.forEach(writer::write);
        writer.commit();
      }
      check(files.read(new ByteArrayInputStream(sent.toByteArray()), Entry.class), items);
    }

    private void arrays(List<Entry> items) {
      List<Entry> backwards = new ArrayList<>(items);
      Collections.reverse(backwards);
      try (ArrowbicArray<Entry> array = arrowbic.array(Entry.class, backwards)) {
        check(array.sort("id"), items);
        check(array.take(backwards.stream().mapToInt(Entry::id).toArray()), items);
        check(array.filter(col("id").ge(0)), backwards);
      }
    }

    /** Its read is within a step, as that of a commit is, and so holds up those of all others. */
    void addHook(ExecutorService threads) {
      ItemFiles files = Format.PARQUET.of(arrowbic);
      Path kept = out.resolve("kept");
      Runnable work =
          () -> {
            files.write(kept, Row.class, rows(0, 40_000));
            System.out.println(
                "read " + ExitGuard.call(() -> items(files.read(kept, Row.class)).size()));
          };
      work.run();
      Runtime.getRuntime()
          .addShutdownHook(new Thread(() -> CompletableFuture.runAsync(work, threads).join()));
    }

    void checkTables() {
      appends.forEach(
          (format, count) -> {
            if (count.get() > 0) {
              check(
                  format.of(arrowbic).read(out.resolve("table-" + format), Entry.class),
                  all.stream()
                      .limit(2)
                      .flatMap(item -> Collections.nCopies(count.get(), item).stream())
                      .toList());
            }
          });
    }

    private static void check(ArrowbicArray<Entry> actual, List<Entry> expected) {
      try (actual) {
        assertThat(actual.size()).isEqualTo(expected.size());
        int row = 0;
        for (Entry item : actual) {
          if (!item.equals(expected.get(row++))) {
            throw new AssertionError(item + " is not " + expected.get(row - 1));
          }
        }
      }
    }

    /** Hidden files stay, to be found at the end. */
    private static void delete(Path path) throws IOException {
      if (Files.exists(path)) {
        try (Stream<Path> entries = Files.walk(path)) {
          for (Path entry : entries.sorted(Comparator.reverseOrder()).toList()) {
            if (!entry.getFileName().toString().startsWith(".")) {
              Files.delete(entry);
            }
          }
        }
      }
    }
  }
}
