package io.arrowbic.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.arrowbic.Arrowbic;
import io.arrowbic.annotation.Column;
import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.codec.BufferReader;
import io.arrowbic.codec.BufferWriter;
import io.arrowbic.codec.Buffers;
import io.arrowbic.codec.Chunk;
import io.arrowbic.codec.Codec;
import io.arrowbic.codec.Encoder;
import io.arrowbic.codec.ValidityWriter;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.registry.ArrowbicType;
import io.arrowbic.registry.BindContext;
import io.arrowbic.value.ItemType;
import io.arrowbic.value.TypeRef;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.Test;

class RefusedItemTest extends FilesFixture {
  sealed interface Payment {}

  record Card(String number, @Column(precision = 4, scale = 2) BigDecimal fee) implements Payment {}

  record Cash() implements Payment {}

  record Pair(int first, int second) {}

  record Code(String text) {}

  record Line(
      boolean gift, Map<String, List<Instant>> events, Payment payment, Pair pair, Code code) {}

  record Order(long id, String note, List<Line> lines, Optional<String> last, DayOfWeek day) {}

  /** Refuses a pair when half of it is written, and knows of no way back. */
  static final class PairType extends ArrowbicType {
    PairType() {
      super("acme.pair");
    }

    @Override
    public boolean supports(ItemType type) {
      return type.raw() == Pair.class;
    }

    @Override
    public Codec<Pair> bind(ItemType type, BindContext context) {
      return Codec.of(
          context.field(new ArrowType.FixedSizeBinary(8), List.of()),
          PairEncoder::new,
          chunk -> {
            BufferReader data = BufferReader.of(chunk);
            return row -> new Pair(data.getInt(8L * row), data.getInt(8L * row + 4));
          });
    }
  }

  static final class PairEncoder extends Encoder<Pair> {
    private final Buffers buffers;
    private final BufferWriter data;
    private final ValidityWriter validity;
    private int rows;

    PairEncoder(Buffers buffers) {
      this.buffers = buffers;
      this.data = buffers.newWriter();
      this.validity = buffers.newValidity();
    }

    @Override
    public void add(Pair value) {
      rows++;
      data.putInt(value.first);
      if (value.second < 0) {
        throw new MappingException("the pair is negative", "Give a positive one.");
      }
      data.putInt(value.second);
    }

    @Override
    public void skip() {
      validity.setNull(rows++);
      data.putLong(0);
    }

    @Override
    public Chunk finish() {
      int length = rows;
      rows = 0;
      return buffers.finish(length, validity, List.of(data), List.of());
    }
  }

  private final Arrowbic custom =
      arrowbic
          .newBuilder()
          .register(new PairType())
          .map("acme.code", Code.class, String.class, code -> code.text.strip(), Code::new)
          .build();

  private static Line line(Random random, int fault) {
    return new Line(
        random.nextBoolean(),
        Map.of(
            "sent", Arrays.asList(Instant.EPOCH, null, fault == 1 ? Instant.MAX : Instant.EPOCH)),
        fault == 2 || random.nextBoolean()
            ? new Card("n" + random.nextInt(), new BigDecimal(fault == 2 ? "0.001" : "0.10"))
            : new Cash(),
        fault == 3 || random.nextBoolean() ? new Pair(random.nextInt(), fault == 3 ? -1 : 1) : null,
        new Code(fault == 4 ? null : "c"));
  }

  /** Fault 0 is none. The others each lie at another depth, after parts that are sound. */
  private static Order order(long id, Random random, int fault) {
    List<Line> lines = new ArrayList<>();
    for (int i = random.nextInt(3); i > 0; i--) {
      lines.add(random.nextInt(5) == 0 ? null : line(random, 0));
    }
    lines.add(line(random, fault));
    return fault == 7
        ? null
        : new Order(
            id,
            random.nextBoolean() ? null : "note " + id,
            fault == 0 && random.nextInt(9) == 0 ? null : lines,
            fault == 5 ? null : Optional.of(fault == 6 ? "\uD800" : "é"),
            DayOfWeek.of(1 + random.nextInt(7)));
  }

  private void check(ItemFiles files, Path path, int count, int everyAbout, long seed) {
    Random random = new Random(seed);
    List<Order> sound = new ArrayList<>();
    try (ItemWriter<Order> writer = files.writer(path, Order.class)) {
      for (int row = 0; row < count; row++) {
        boolean refused = row == count - 1 || random.nextInt(everyAbout) == 0;
        Order order = order(row, random, refused ? 1 + random.nextInt(7) : 0);
        if (refused) {
          assertThat(catchThrowable(() -> writer.write(order)))
              .isInstanceOf(MappingException.class)
              .hasMessageContaining("at row " + row + " in " + path);
        } else {
          writer.write(order);
          sound.add(order);
        }
      }
      writer.commit();
    }
    assertThat(
            items(files.read(path, Order.class)).stream().sorted(Comparator.comparing(Order::id)))
        .isEqualTo(sound);
  }

  @EachFormat
  void theFileHasExactlyTheOtherItems(Format format) throws IOException {
    ItemFiles files = format.of(custom);
    WriteOptions options = WriteOptions.DEFAULTS;
    check(files, file(format, "few"), 1000, 100, 1);
    check(files, file(format, "half"), 1000, 2, 2);
    check(files, file(format, "all"), 20, 1, 3);
    check(files.with(options.withBatchRows(7)), file(format, "small"), 300, 3, 4);
    check(files.with(options.withPartitions("day")), directory.resolve("parts"), 300, 5, 5);
  }

  @EachFormat
  void refusalsDoNotCutTheBatches(Format format) throws IOException {
    Path path = file(format, "orders");
    check(format.of(custom), path, 1000, 2, 6);

    try (ItemReader<Order> reader = format.of(custom).reader(path, Order.class)) {
      List<List<Order>> batches = new ArrayList<>();
      reader.batches().forEach(batch -> batches.add(items(batch)));
      assertThat(batches).hasSize(1);
    }
  }

  @EachFormat
  void looseValuesAreLeftOutToo(Format format) throws IOException {
    Path path = file(format, "rows");
    Field field = Fields.struct("", arrowbic.schema(Row.class).getFields());
    try (ItemWriter<Object> writer = format.of(arrowbic).writer(path, field);
        ArrowbicArray<Object> array = arrowbic.array(field, rows(1, 3))) {
      writer.write(Map.of("id", 0, "name", "row 0"));
      assertThatThrownBy(() -> writer.write(Map.of("id", 9, "name", 9)))
          .hasMessageContaining("row 1 ");
      writer.writeAll(array);
      assertThatThrownBy(() -> writer.write(Map.of("name", "x"))).hasMessageContaining("row 4 ");
      writer.commit();
    }
    assertThat(items(format.of(arrowbic).read(path, Row.class))).isEqualTo(rows(0, 3));
  }

  @EachFormat
  void aRefusalInWriteAllEndsTheWriter(Format format) throws IOException {
    List<Row> rows = List.of(new Row(0, "a"), new Row(1, "\uD800"), new Row(2, "never seen"));
    try (ItemWriter<Row> writer = format.of(arrowbic).writer(file(format, "rows"), Row.class)) {
      assertThatThrownBy(() -> writer.writeAll(rows)).hasMessageContaining("Row.name at row 1");
      assertThatThrownBy(writer::commit).hasMessageContaining("earlier failure");
    }
    assertThat(tree(directory)).isEmpty();
  }

  record Key(int id, @Column(ignore = true) String label) {}

  record Wrapped(List<Key> keys) {}

  static final class Anonymous {
    int id;
    transient int cache;
  }

  record Keyed(Map<Key, String> map, Set<Wrapped> set, Set<Anonymous> apart) {}

  @EachFormat
  void keysThatDifferOnlyInAnIgnoredFieldAreRefused(Format format) throws IOException {
    Key a = new Key(1, "a");
    Key b = new Key(1, "b");
    Path path = file(format, "keyed");
    try (ItemWriter<Keyed> writer = format.of(arrowbic).writer(path, Keyed.class)) {
      assertThatThrownBy(() -> writer.write(new Keyed(Map.of(a, "x", b, "y"), null, null)))
          .hasMessageContainingAll("Keyed.map at row 0", "stored as one value", "an ignored field");
      Set<Wrapped> set = Set.of(new Wrapped(List.of(a)), new Wrapped(List.of(b)));
      assertThatThrownBy(() -> writer.write(new Keyed(null, set, null)))
          .hasMessageContaining("Keyed.set at row 1");
      writer.write(
          new Keyed(
              Map.of(a, "x", new Key(2, "a"), "y"),
              null,
              Set.copyOf(List.of(new Anonymous(), new Anonymous()))));
      writer.commit();
    }
    Keyed read = items(format.of(arrowbic).read(path, Keyed.class)).get(0);
    assertThat(read.map).hasSize(2);
    assertThat(read.apart).hasSize(2);
  }

  @Test
  void aSetColumnTakesNoRepeats() {
    record Tagged(Set<String> tags, List<Set<Integer>> groups) {}
    List<List<String>> repeats = List.of(List.of("a"), List.of("b", "b"));
    Tagged empty = new Tagged(Set.of(), List.of());
    try (ArrowbicArray<Tagged> array = arrowbic.array(List.of(empty, empty));
        ArrowbicArray<List<String>> column =
            arrowbic.array(new TypeRef<List<String>>() {}, repeats)) {
      for (Runnable call :
          List.<Runnable>of(
              () -> array.replace("tags", repeats),
              () -> array.replace("tags", column),
              () -> array.replace("groups", List.of(List.of(), List.of(List.of(1, 1)))),
              () ->
                  arrowbic.fromLeaves(
                      Tagged.class, Map.of("tags", repeats, "groups", array.column("groups"))))) {
        assertThatThrownBy(call::run)
            .hasMessageContainingAll("Cannot write", "at row 1", "repeats");
      }
      assertThat(items(array.replace("tags", List.of(List.of("a"), List.of("a", "b")))))
          .extracting(Tagged::tags)
          .containsExactly(Set.of("a"), Set.of("a", "b"));
    }
  }
}
