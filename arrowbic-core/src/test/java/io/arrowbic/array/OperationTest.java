package io.arrowbic.array;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.arrowbic.Arrowbic;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.binding.BoundColumn;
import io.arrowbic.internal.codec.json.JsonValues;
import io.arrowbic.internal.column.chunk.ChunkValidator;
import io.arrowbic.internal.column.chunk.ColumnData;
import io.arrowbic.internal.util.Facades;
import io.arrowbic.series.Series;
import io.arrowbic.testing.AllocatorTest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import net.jqwik.api.lifecycle.AfterTry;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;

/** The parent of the tests of operations. Its chunks are small, so that every array has several. */
abstract class OperationTest extends AllocatorTest {
  final Arrowbic arrowbic = Arrowbic.builder().allocator(allocator).chunkBytes(700).build();
  private final List<ArrowbicArray<?>> kept = new ArrayList<>();

  @AfterEach
  @AfterTry
  final void closeArrays() {
    kept.forEach(ArrowbicArray::close);
    kept.clear();
  }

  /** The array, which is closed when the test ends. */
  final <A extends ArrowbicArray<?>> A keep(A array) {
    kept.add(array);
    return array;
  }

  @SafeVarargs
  @SuppressWarnings("varargs")
  final <T> ArrowbicArray<T> array(Class<T> type, T... items) {
    return keep(arrowbic.array(type, Arrays.asList(items)));
  }

  /** The items of an array, after a check of its buffers. */
  final <T> List<T> items(ArrowbicArray<T> array) {
    keep(array);
    try (ColumnData data = Facades.open(array).acquire().data()) {
      data.slices().forEach(slice -> ChunkValidator.check(array.field(), slice.chunk()));
    }
    return array.toList();
  }

  /** Each item as JSON, with single quotes. */
  final List<String> json(ArrowbicArray<?> array) {
    items(array);
    List<String> lines = new ArrayList<>();
    try (ColumnData data = Facades.open(array).acquire().data()) {
      new BoundColumn<>(Facades.open(arrowbic).forPlainValues(array.field()), data)
          .iterator()
          .forEachRemaining(item -> lines.add(JsonValues.text(item).replace('"', '\'')));
    }
    return lines;
  }

  final <V> Map<Integer, V> evaluate(ArrowbicArray<?> array, Series series) {
    try (SeriesValues<V> result = array.evaluate(series)) {
      return result.toMap();
    }
  }

  final List<Object> values(ArrowbicArray<?> array, Series series) {
    return new ArrayList<>(evaluate(array, series).values());
  }

  static List<Object> listOf(Object... values) {
    return Arrays.asList(values);
  }

  static void assertRefused(ThrowingCallable call, String... parts) {
    assertThatThrownBy(call).isInstanceOf(ArrowbicException.class).hasMessageContainingAll(parts);
  }
}
