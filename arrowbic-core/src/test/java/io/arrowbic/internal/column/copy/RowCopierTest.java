package io.arrowbic.internal.column.copy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.arrowbic.codec.BufferWriter;
import io.arrowbic.codec.Buffers;
import io.arrowbic.codec.Chunk;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.column.chunk.ChunkValidator;
import io.arrowbic.internal.column.chunk.ChunkView;
import io.arrowbic.internal.column.chunk.ColumnData;
import io.arrowbic.internal.column.chunk.Memory;
import io.arrowbic.internal.column.chunk.Slice;
import io.arrowbic.internal.column.copy.RandomChunks.Sample;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.column.field.Layouts;
import io.arrowbic.internal.column.layout.Cast;
import io.arrowbic.testing.AllocatorTest;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.Test;

class RowCopierTest extends AllocatorTest {
  private static final Field TEXT = Fields.nullable("text", ArrowType.Utf8.INSTANCE);
  private static final Field CODED = RandomFields.dictionary(TEXT, new ArrowType.Int(8, true));

  private final Memory memory = new Memory(allocator, Memory.DEFAULT_CHUNK_BYTES);

  @Property(tries = 600, seed = "1")
  void anyRowsOfAnyFormKeepTheirValuesInAnyOther(@ForAll long seed) {
    Random random = new Random(seed);
    RandomFields fields = new RandomFields(random);
    Field plain = Fields.withNullable(fields.plain("root", 3), true);
    Field source = fields.restyled(plain);
    Field target = random.nextInt(3) == 0 ? source : fields.restyled(plain);
    assertThat(Layouts.plain(source)).isEqualTo(plain);
    List<Object> all = new ArrayList<>();
    try (ColumnData.Builder builder = new ColumnData.Builder()) {
      for (int i = 0; i < 3; i++) {
        Sample sample = RandomChunks.of(source, 3 + random.nextInt(20), random, memory);
        try (Chunk chunk = sample.chunk()) {
          builder.share(new Slice(chunk, i, chunk.length()));
          all.addAll(sample.values().subList(i, chunk.length()));
        }
      }
      int[] rows = random.ints(40, -1, all.size()).toArray();
      List<Object> expected = new ArrayList<>(all);

      IntStream.of(rows).forEach(row -> expected.add(row < 0 ? null : all.get(row)));
      Memory small = new Memory(allocator, random.nextBoolean() ? 600 : 1 << 20);
      try (ColumnData data = builder.build(source);
          ColumnData copy =
              RowCopier.collect(
                  target,
                  small,
                  out -> {
                    data.slices().forEach(slice -> out.append(source, slice));

                    out.append(data, rows);
                  })) {
        assertThat(read(copy)).isEqualTo(expected);
        copy.slices().forEach(slice -> assertTidy(new ChunkView(target, slice.chunk())));
      }
    }
  }

  @Property(tries = 300, seed = "2")
  void singleChunksKeepTheirValues(@ForAll long seed) {
    Random random = new Random(seed);
    RandomFields fields = new RandomFields(random);
    Field plain = Fields.struct("root", List.of(fields.plain("a", 2), fields.plain("b", 2)));
    Field source = fields.restyled(plain);
    Field target = fields.restyled(plain);
    Sample sample = RandomChunks.of(source, 2 + random.nextInt(12), random, memory);
    List<Object> values = sample.values();
    try (Chunk chunk = sample.chunk();
        Chunk restyled = Cast.inForm(source, target, chunk, memory);
        Chunk part = Chunks.whole(source, new Slice(chunk, 1, 2), memory);
        Chunk none = Chunks.whole(source, new Slice(chunk, 1, 1), memory);
        Chunk nulls = Chunks.nulls(target, 3, memory);
        Chunk child = Chunks.child(source, chunk, 1, memory)) {
      assertThat(RandomChunks.read(target, restyled)).isEqualTo(values);
      assertThat(RandomChunks.read(source, part)).isEqualTo(values.subList(1, 2));
      assertThat(RandomChunks.read(target, nulls)).containsExactly(null, null, null);
      assertThat(RandomChunks.read(Layouts.decoded(source).getChildren().get(1), child))
          .isEqualTo(values.stream().map(v -> v == null ? null : ((List<?>) v).get(1)).toList());
      ChunkValidator.check(source, none);
      ChunkValidator.check(target, nulls);
      assertTidy(new ChunkView(target, nulls));
    }
  }

  @Test
  void chunksEndAtTheByteLimitAndALargerRowStandsAlone() {
    List<String> texts = new ArrayList<>(Collections.nCopies(10, "x".repeat(300)));
    texts.add(4, "y".repeat(5000));
    try (Chunk chunk = texts(texts);
        ColumnData copy =
            RowCopier.collect(
                TEXT, new Memory(allocator, 1024), out -> out.append(TEXT, Slice.of(chunk)))) {
      assertThat(read(copy)).isEqualTo(texts);
      assertThat(copy.slices()).allMatch(s -> s.chunk().byteSize() <= 1030 || s.length() == 1);
    }
  }

  @Test
  void smallBatchesAreJoinedUpToTheRowLimit() {
    try (Chunk chunk = texts(Collections.nCopies(1000, "a"));
        ColumnData copy =
            RowCopier.collect(
                TEXT,
                memory,
                out -> IntStream.range(0, 40).forEach(i -> out.append(TEXT, Slice.of(chunk))))) {
      assertThat(copy.slices()).map(Slice::length).containsExactly(32_000, 8_000);
    }
  }

  @Test
  void moreThanTwoGibibytesOfTextComeOutInChunks() {
    long[] bytes = {0};
    try (Chunk chunk = texts(List.of("x".repeat(100_000)));
        RowCopier copier =
            new RowCopier(
                TEXT,
                new Memory(allocator, 4 << 20),
                out -> {
                  bytes[0] += out.buffers().get(1).writerIndex();
                  out.close();
                })) {
      copier.append(TEXT, chunk, new int[22_000], 22_000);
      copier.flush();
    }
    assertThat(bytes[0]).isEqualTo(2_200_000_000L);
  }

  @Test
  void aDictionaryIsSharedOrMergedInOrder() {
    try (Chunk first = coded("low", "mid", "high");
        Chunk second = coded("mid", "top");
        Chunk part = Chunks.whole(CODED, new Slice(first, 2, 3), memory);
        ColumnData both =
            RowCopier.collect(
                CODED,
                memory,
                out -> {
                  out.append(CODED, Slice.of(part));
                  out.append(CODED, Slice.of(second));
                })) {
      assertThat(part.dictionary()).isSameAs(first.dictionary());
      assertThat(read(both)).containsExactly("high", "mid", "top");
      assertThat(RandomChunks.read(TEXT, both.slices().get(0).chunk().dictionary()))
          .containsExactly("low", "mid", "high", "top");
    }
  }

  @Test
  void valuesThatOutgrowANarrowIndexAreCutIntoChunksOrRefused() {
    List<String> texts = IntStream.range(0, 300).mapToObj(String::valueOf).toList();
    try (Chunk chunk = texts(texts);
        ColumnData copy =
            RowCopier.collect(CODED, memory, out -> out.append(TEXT, Slice.of(chunk)))) {
      assertThat(read(copy)).isEqualTo(texts);
      assertThatThrownBy(() -> Cast.inForm(Layouts.plain(CODED), CODED, chunk, memory))
          .isInstanceOf(ArrowbicException.class)
          .hasMessageContaining("at most 128 distinct values");
    }
  }

  @Test
  void runningOutOfMemoryLeavesNothingBehind() {
    try (Chunk chunk = texts(Collections.nCopies(100, "x".repeat(1000)));
        BufferAllocator tight = allocator.newChildAllocator("tight", 0, 20_000)) {
      Memory limited = new Memory(tight, 1 << 20);
      assertThatThrownBy(
              () -> RowCopier.collect(TEXT, limited, out -> out.append(TEXT, Slice.of(chunk))))
          .isInstanceOf(OutOfMemoryException.class);
    }
  }

  private static List<Object> read(ColumnData data) {
    List<Object> values = new ArrayList<>();
    for (Slice slice : data.slices()) {
      ChunkValidator.check(data.field(), slice.chunk());
      values.addAll(RandomChunks.read(data.field(), slice.chunk()));
    }
    return values;
  }

  /** Arrow's native writer refuses a null in a required child, even under a null parent. */
  private static void assertTidy(ChunkView view) {
    for (int row = 0; row < view.chunk().length(); row++) {
      assertThat(view.field().isNullable() || !view.isNull(row)).isTrue();
    }
    for (int i = 0; i < view.chunk().children().size(); i++) {
      assertTidy(view.child(i));
    }
  }

  private Chunk coded(String... values) {
    try (Chunk plain = texts(List.of(values))) {
      return Cast.inForm(Layouts.plain(CODED), CODED, plain, memory);
    }
  }

  private Chunk texts(List<String> texts) {
    try (Buffers buffers = memory.newBuffers()) {
      BufferWriter offsets = buffers.newWriter();
      BufferWriter data = buffers.newWriter();
      offsets.putInt(0);
      for (String text : texts) {
        data.putBytes(text.getBytes(StandardCharsets.UTF_8), 0, text.length());
        offsets.putInt((int) data.size());
      }
      return buffers.take(buffers.finish(texts.size(), null, List.of(offsets, data), List.of()));
    }
  }
}
