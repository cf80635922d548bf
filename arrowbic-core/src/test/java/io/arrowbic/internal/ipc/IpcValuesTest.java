package io.arrowbic.internal.ipc;

import static org.assertj.core.api.Assertions.assertThat;

import io.arrowbic.Arrowbic;
import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.ipc.Ipc;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.Test;

/** What other writers' layouts mean, as items. */
class IpcValuesTest extends IpcFixture {
  record Word(String d) {}

  record Words(List<String> list) {}

  record Counts(Map<String, Integer> counts) {}

  @SuppressWarnings("ArrayRecordComponent")
  record Forms(
      String view,
      List<Integer> largeListView,
      int[] listView,
      String runs,
      String dictionary,
      List<String> nestedDictionary,
      BigDecimal decimal32,
      Float half) {}

  private static final Field TEXT = Fields.nullable("s", ArrowType.Utf8.INSTANCE);

  private final Ipc ipc = Ipc.of(Arrowbic.builder().allocator(allocator).build());

  private <T> List<T> read(byte[] bytes, Class<T> type) {
    try (ArrowbicArray<T> items = ipc.fromBytes(bytes, type)) {
      return items.toList();
    }
  }

  @Test
  void everyPhysicalFormGivesItsValues() {
    List<String> both = List.of("v", "u");
    String text = "more than twelve bytes, größer";
    Forms first =
        new Forms("short", List.of(1), new int[] {1}, "r", "q", both, new BigDecimal("1.25"), 1.5f);
    Forms nulls = new Forms(null, null, null, "r", null, List.of("u"), null, null);
    Forms last =
        new Forms(
            text, List.of(2, 3), new int[] {2, 3}, null, "p", both, new BigDecimal("-3.00"), -2f);
    assertThat(read(fixture("every-type-lz4.arrow"), Forms.class))
        .usingRecursiveComparison()
        .isEqualTo(List.of(first, nulls, last, nulls, last));
  }

  @Test
  void aDeltaDictionaryGivesItsWords() {
    assertThat(read(fixture("delta.arrows"), Word.class))
        .extracting(Word::d)
        .containsExactly("A", "B", "C");
  }

  @Test
  void offsetsNeedNotStartAtZero() {
    byte[] input =
        stream(
            Fields.nullable("list", ArrowType.List.INSTANCE, TEXT),
            batch(
                nodes(1, 0, 4, 0),
                none(),
                ints(1, 3),
                none(),
                ints(1, 2, 3, 5, 6),
                utf8("_abcde")));
    assertThat(read(input, Words.class)).containsExactly(new Words(List.of("b", "cd")));
  }

  @Test
  void aMapsChildrenAreReadByPosition() {
    Field count = Fields.nullable("key", new ArrowType.Int(32, true));
    byte[] input =
        stream(
            Fields.nullable(
                "counts", new ArrowType.Map(false), Fields.struct("e", List.of(TEXT, count))),
            batch(
                nodes(1, 0, 1, 0, 1, 0, 1, 0),
                none(),
                ints(0, 1),
                none(),
                none(),
                ints(0, 1),
                utf8("a"),
                none(),
                ints(7)));
    assertThat(read(input, Counts.class)).containsExactly(new Counts(Map.of("a", 7)));
  }
}
