package io.arrowbic.mapping;

import static org.assertj.core.api.Assertions.assertThat;

import io.arrowbic.Arrowbic;
import io.arrowbic.ArrowbicBuilder;
import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.reflect.ClassFields;
import io.arrowbic.internal.reflect.Reflection;
import io.arrowbic.io.ItemFiles;
import io.arrowbic.ipc.Ipc;
import io.arrowbic.testing.AllocatorTest;
import io.arrowbic.value.TypeRef;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Array;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.pojo.Field;

/**
 * The parent of tests that send items every way there is. The core's build sends them through IPC,
 * and the Parquet module's runs the same classes again, through Parquet.
 */
abstract class RoundTripTest extends AllocatorTest {
  static final boolean PARQUET = "parquet".equals(System.getProperty("arrowbic.roundTrips"));

  /** The endings of the files that this build reads and writes. */
  static List<String> formats() {
    return PARQUET ? List.of("parquet") : List.of("arrows", "arrow");
  }

  Arrowbic arrowbic = builder().build();

  final ArrowbicBuilder builder() {
    return Arrowbic.builder().allocator(allocator);
  }

  @SafeVarargs
  static <T> List<T> items(T... items) {
    List<T> list = new ArrayList<>();
    for (T item : items) {
      list.add(item);
    }
    return list;
  }

  final <T> void assertRoundTrips(Class<T> type, List<? extends T> items) {
    assertRoundTrips(TypeRef.of(type), items);
  }

  /** Through memory and each format, both directly and by way of a service that knows no class. */
  final <T> void assertRoundTrips(TypeRef<T> type, List<? extends T> items) {
    Arrowbic stranger = builder().build();
    try (ArrowbicArray<T> array = arrowbic.array(type, items);
        Scratch scratch = new Scratch()) {
      assertSame("memory", array.toList(), items);
      for (String format : formats()) {
        String name = "items." + format;
        Path path = scratch.file(name);
        files(arrowbic, path).write(path, array);
        try (ArrowbicArray<T> back = files(arrowbic, path).read(path, type)) {
          assertSame(name, back.toList(), items);
        }
        try (ArrowbicArray<Object> regenerated = files(stranger, path).read(path);
            ArrowbicArray<Object> again = reencoded(stranger, regenerated)) {
          assertThat(again.field()).as("the Field after " + name).isEqualTo(array.field());
          files(stranger, path).write(path, again);
        }
        try (ArrowbicArray<T> back = files(arrowbic, path).read(path, type)) {
          assertSame(name + ", regenerated", back.toList(), items);
        }
      }
    }
  }

  /** Only a regenerated class remembers its Field; other items are given it again. */
  private static ArrowbicArray<Object> reencoded(Arrowbic arrowbic, ArrowbicArray<Object> array) {
    List<Object> items = array.toList();
    boolean generated =
        items.stream()
            .anyMatch(
                item ->
                    item != null && item.getClass().getName().startsWith("io.arrowbic.generated."));
    return generated ? arrowbic.array(items) : arrowbic.array(array.field(), items);
  }

  static ItemFiles files(Arrowbic arrowbic, Path path) {
    return path.toString().endsWith(".parquet") ? parquet(arrowbic) : Ipc.of(arrowbic);
  }

  static ItemFiles parquet(Arrowbic arrowbic) {
    return (ItemFiles)
        Reflection.call(
            () ->
                Class.forName("io.arrowbic.parquet.Parquet")
                    .getMethod("of", Arrowbic.class)
                    .invoke(null, arrowbic));
  }

  /** Writes items, and reads them into another class. */
  final <T> List<T> readAs(Class<T> type, Object... items) {
    Ipc ipc = Ipc.of(arrowbic);
    try (ArrowbicArray<Object> written = arrowbic.array(Arrays.asList(items));
        ArrowbicArray<T> read = ipc.fromBytes(ipc.toBytes(written), type);
        ArrowbicArray<T> converted = written.as(type)) {
      assertSame("as", converted.toList(), read.toList());
      return read.toList();
    }
  }

  /** Writes values to a one-column struct, and reads them into a class. */
  final <T> List<T> readColumn(Class<T> type, Field column, Object... values) {
    List<Map<String, Object>> rows =
        Stream.of(values).map(value -> Collections.singletonMap(column.getName(), value)).toList();
    try (ArrowbicArray<Object> written =
            arrowbic.array(Fields.struct("data", List.of(column)), rows);
        ArrowbicArray<T> read = written.as(type)) {
      return read.toList();
    }
  }

  static void assertSame(String way, List<?> actual, List<?> expected) {
    assertThat(comparable(actual)).as(way).isEqualTo(comparable(expected));
  }

  /** The value with its arrays and POJOs, which compare by identity, as lists. */
  private static Object comparable(Object value) {
    if (value == null) {
      return null;
    } else if (value.getClass().isArray()) {
      return List.of(
          value.getClass(),
          comparable(
              IntStream.range(0, Array.getLength(value))
                  .mapToObj(i -> Array.get(value, i))
                  .toList()));
    } else if (value instanceof Optional<?> optional) {
      return optional.map(RoundTripTest::comparable);
    } else if (value instanceof Collection<?> elements) {
      return List.of(
          value instanceof Set, elements.stream().map(RoundTripTest::comparable).toList());
    } else if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> Arrays.asList(comparable(entry.getKey()), comparable(entry.getValue())))
          .toList();
    } else if (ClassFields.isPlainObject(value.getClass())
        && value.getClass().getPackage().equals(Shapes.class.getPackage())) {
      return List.of(
          value.getClass(),
          ClassFields.of(value.getClass()).stream()
              .map(field -> comparable(Reflection.call(() -> Reflection.open(field).get(value))))
              .toList());
    }
    return value;
  }

  /** A directory for properties, which cannot have JUnit's. */
  private static final class Scratch implements AutoCloseable {
    private final Path directory;

    Scratch() {
      try {
        directory = Files.createTempDirectory("arrowbic");
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    Path file(String name) {
      return directory.resolve(name);
    }

    @Override
    public void close() {
      Stream.of(directory.toFile().listFiles()).forEach(File::delete);
      assertThat(directory.toFile().delete()).isTrue();
    }
  }
}
