package io.arrowbic.array;

import static org.assertj.core.api.Assertions.assertThat;

import io.arrowbic.Arrowbic;
import io.arrowbic.internal.column.field.Layouts;
import io.arrowbic.internal.mapping.ArrayFactory;
import io.arrowbic.internal.util.Facades;
import io.arrowbic.value.ItemType;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Date;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.Test;

/** An entry of a dictionary becomes an object once, unless that object can be changed. */
class DictionaryItemsTest extends OperationTest {
  record Code(String text) {}

  record Days(LocalDate[] days) {}

  static final class Note {
    String text;
  }

  /** The items, from a column that has them in a dictionary. */
  private <T> ArrowbicArray<T> encoded(Arrowbic mapping, Class<T> type, List<T> items) {
    Field field = Layouts.indexed(keep(mapping.array(type, items)).field());
    return readAs(mapping, type, keep(mapping.array(field, items)));
  }

  /** As a reader has the items: {@code as} would first put them in the class's own storage. */
  private <T> ArrowbicArray<T> readAs(Arrowbic mapping, Class<T> type, ArrowbicArray<?> stored) {
    return keep(
        ArrayFactory.wrap(
            Facades.open(mapping).forClassOnField(ItemType.of(type), stored.field()),
            Facades.open(stored).acquire().data()));
  }

  /** The same for a type that is stored as text. */
  private <T> ArrowbicArray<T> parsed(Class<T> type, Function<String, T> parse, String... texts) {
    Arrowbic mapping =
        Arrowbic.builder()
            .allocator(allocator)
            .map("test.parsed", type, String.class, Object::toString, parse)
            .build();
    return readAs(mapping, type, encoded(mapping, String.class, Arrays.asList(texts)));
  }

  private static void assertApart(ArrowbicArray<?> array) {
    List<?> items = array.toList();
    assertThat(items.get(0)).isNotSameAs(items.get(1)).isNotSameAs(items.get(2));
    assertThat(items.get(1)).isNotSameAs(items.get(2)).isNotSameAs(array.get(1));
    assertThat(items.get(0)).usingRecursiveComparison().isEqualTo(items.get(2));
  }

  @Test
  void anImmutableEntryIsMadeOnce() {
    List<String> seen = new ArrayList<>();
    String[] texts =
        IntStream.range(0, 300)
            .mapToObj(i -> i % 3 == 2 ? null : "c" + i % 3)
            .toArray(String[]::new);

    List<Code> codes =
        parsed(Code.class, text -> seen.add(text) ? new Code(text) : null, texts).toList();

    assertThat(codes)
        .isEqualTo(Arrays.stream(texts).map(text -> text == null ? null : new Code(text)).toList());
    assertThat(seen).containsExactly("c0", "c1");
  }

  @Test
  @SuppressWarnings("JavaUtilDate") // That it can be changed is the point.
  void eachRowGetsItsOwnArrayOrDate() {
    assertApart(encoded(arrowbic, byte[].class, Collections.nCopies(3, new byte[] {1})));
    assertApart(encoded(arrowbic, Date.class, Collections.nCopies(3, new Date(5))));
    assertApart(
        encoded(
            arrowbic,
            LocalDate[].class,
            Collections.nCopies(3, new LocalDate[] {LocalDate.EPOCH})));
  }

  @Test
  void eachRowGetsItsOwnObjectIfAPartOfItCanBeChanged() {
    assertApart(parsed(Note.class, text -> new Note(), "a", "a", "a"));
    assertApart(
        parsed(Days.class, text -> new Days(new LocalDate[] {LocalDate.EPOCH}), "a", "a", "a"));
  }
}
