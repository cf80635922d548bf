package io.arrowbic.internal.ipc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.arrowbic.codec.Chunk;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.ipc.IpcSink.Format;
import io.arrowbic.io.Compression;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class DictionaryTest extends IpcFixture {
  private static final Field WORDS = encoded(32, false, ArrowType.Utf8.INSTANCE);

  private static Field encoded(int bits, boolean ordered, ArrowType type, Field... children) {
    DictionaryEncoding encoding = new DictionaryEncoding(7, ordered, new ArrowType.Int(bits, true));
    return new Field("d", new FieldType(true, type, encoding), List.of(children));
  }

  private static byte[] indices(int... indices) {
    return batch(nodes(indices.length, 0), none(), ints(indices));
  }

  private static List<String> numbers(int from, int to) {
    return IntStream.range(from, to).mapToObj(Integer::toString).toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta.arrows", "delta.arrow"})
  void deltasExtendTheDictionary(String name) {
    assertThat(rows(fixture(name))).containsExactly(text("A"), text("B"), text("C"));
  }

  @Test
  void aReplacementLeavesEarlierBatchesAlone() {
    assertThat(rows(fixture("replaced.arrows")))
        .containsExactly("{1:A{1:A", "{1:B{1:B", "{1:C{1:C", "{1:A{1:A", "{nn");
  }

  @Test
  void aFileHoldsEachValueOnce() {
    try (IpcSource source =
            open(rewrite(fixture("replaced.arrows"), Format.FILE, Compression.NONE));
        Chunk batch = source.next()) {
      assertThat(batch.children()).allMatch(column -> column.dictionary().length() == 3);
    }
  }

  @Test
  void aDeltaBeforeEveryBatchTakesLinearMemory() {
    int batches = 2000;
    byte[][] messages = new byte[batches][];
    List<String> expected = new ArrayList<>();
    for (int i = 0; i < batches; i++) {
      messages[i] =
          join(dictionary(0, i > 0, numbers(10 * i, 10 * i + 10)), indices(10 * i, 3 * i));
      expected.addAll(List.of(text("" + 10 * i), text("" + 3 * i)));
    }
    byte[] input = stream(WORDS, messages);
    assertThat(rows(input)).isEqualTo(expected);
    assertThat(rows(rewrite(input, Format.FILE, Compression.NONE))).isEqualTo(expected);

    List<Chunk> kept = new ArrayList<>();
    try (IpcSource source = open(input)) {
      for (int i = 0; i < batches; i++) {
        kept.add(source.next());
      }
      assertThat(allocator.getAllocatedMemory()).isLessThan(10L * input.length);
    } finally {
      kept.forEach(Chunk::close);
    }
  }

  @Test
  void aDictionaryMayComeBeforeTheOneThatItUses() {
    byte[] input =
        stream(
            encoded(32, false, ArrowType.Struct.INSTANCE, WORDS),
            dictionary(0, false, nodes(1, 0, 1, 0), none(), none(), ints(1)),
            dictionary(1, false, List.of("a", "b")),
            indices(0));
    assertThat(rows(input)).containsExactly("{" + text("b"));
  }

  @ParameterizedTest
  @EnumSource(Format.class)
  void columnsWhoseIdsCollideKeepTheirOwnValues(Format format) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (IpcSource a = open(stream(WORDS, dictionary(0, false, List.of("a")), indices(0)));
        IpcSource b = open(stream(WORDS, dictionary(0, false, List.of("b")), indices(0)));
        Chunk both = Chunk.struct(1, List.of(a.next(), b.next()));
        IpcSink sink =
            sink(
                out,
                Collections.nCopies(2, Fields.struct("p", List.of(WORDS))),
                format,
                Compression.NONE)) {
      sink.write(both);
      sink.finish();
    }
    assertThat(rows(out.toByteArray())).containsExactly("{" + text("a") + text("b"));
  }

  @Test
  void onlyNullsNeedNoDictionary() {
    assertThat(rows(stream(WORDS, batch(nodes(1, 1), new byte[1], ints(-1)))))
        .containsExactly("{n");
    assertThatThrownBy(() -> rows(stream(WORDS, indices(0))))
        .hasMessageContaining("column \"d\" has no dictionary");
  }

  @Test
  void aFileRefusesMoreValuesThanItsIndicesReach() {
    byte[] input =
        stream(
            encoded(8, false, ArrowType.Utf8.INSTANCE),
            dictionary(0, false, numbers(0, 100)),
            indices(1),
            dictionary(0, false, numbers(100, 200)),
            indices(1));
    assertThat(rows(rewrite(input, Format.STREAM, Compression.NONE)))
        .containsExactly(text("1"), text("101"));
    assertThatThrownBy(() -> rewrite(input, Format.FILE, Compression.NONE))
        .hasMessageContainingAll("Column \"d\"", "more values", ".arrows");
  }

  @Test
  void aFileRefusesToReorderAnOrderedDictionary() {
    byte[] input =
        stream(
            encoded(32, true, ArrowType.Utf8.INSTANCE),
            dictionary(0, false, List.of("low", "high")),
            indices(1),
            dictionary(0, false, List.of("low", "mid", "high")),
            indices(1));
    assertThatThrownBy(() -> rewrite(input, Format.FILE, Compression.NONE))
        .hasMessageContainingAll("Column \"d\"", "order", ".arrows");
  }

  @Test
  void valuesThatNoBufferBacksAreNotMerged() {
    byte[] input =
        stream(
            encoded(32, false, ArrowType.Struct.INSTANCE),
            dictionary(0, false, nodes(2_000_000_000, 0), none()),
            dictionary(0, true, nodes(1, 1), new byte[1]),
            indices(0));
    assertThatThrownBy(() -> rows(input)).hasMessageContaining("far more values than it stores");
  }
}
