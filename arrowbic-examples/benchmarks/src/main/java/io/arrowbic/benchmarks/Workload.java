package io.arrowbic.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.Schema;

/**
 * Seeded items of one class, with the loops that a careful user would write for them by hand.
 *
 * @param <T> the item class
 */
abstract class Workload<T> {
  final Class<T> type;

  Workload(Class<T> type) {
    this.type = type;
  }

  static Workload<?> named(String name) {
    return switch (name) {
      case "flat" -> new FlatWorkload();
      case "nested" -> new NestedWorkload();
      case "pojo" -> new FieldKinds.Pojos();
      case "boxed" -> new FieldKinds.Boxes();
      case "dates" -> new FieldKinds.Dates();
      case "nonAscii" -> new FieldKinds.NonAscii();
      default -> throw new IllegalArgumentException(name);
    };
  }

  abstract T item(int row, Random random);

  /** Sets the items in vectors that have room for as many rows. */
  abstract void fill(List<T> items, VectorSchemaRoot root);

  final List<T> items(int count) {
    Random random = new Random(7);
    return IntStream.range(0, count)
        .mapToObj(row -> item(row, random))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  final VectorSchemaRoot writeByHand(List<T> items, Schema schema, BufferAllocator allocator) {
    VectorSchemaRoot root = VectorSchemaRoot.create(schema, allocator);
    root.getFieldVectors().forEach(vector -> vector.setInitialCapacity(items.size()));
    root.allocateNew();
    fill(items, root);
    root.setRowCount(items.size());
    return root;
  }

  static String letters(Random random, int length) {
    return random
        .ints(length, 'a', 'z' + 1)
        .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
        .toString();
  }

  static String[] vocabulary(int size, int shortest, int longest) {
    Random random = new Random(size);
    return Stream.generate(() -> letters(random, random.nextInt(shortest, longest + 1)))
        .limit(size)
        .toArray(String[]::new);
  }

  static <V> V any(V[] choices, Random random) {
    return choices[random.nextInt(choices.length)];
  }

  /**
   * A workload that is read by hand too.
   *
   * @param <T> the item class
   */
  abstract static class TwoWay<T> extends Workload<T> {
    TwoWay(Class<T> type) {
      super(type);
    }

    abstract List<T> readByHand(VectorSchemaRoot root);
  }
}
