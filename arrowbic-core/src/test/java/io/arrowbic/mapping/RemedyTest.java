package io.arrowbic.mapping;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.arrowbic.Arrowbic;
import io.arrowbic.ArrowbicBuilder;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.util.Unchecked;
import io.arrowbic.io.ItemFiles;
import io.arrowbic.ipc.Ipc;
import java.util.List;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/**
 * The parent of tests that provoke a refusal, and then follow each remedy that its message offers,
 * in the message's order.
 */
abstract class RemedyTest extends RoundTripTest {
  static final ArrowType TEXT = ArrowType.Utf8.INSTANCE;
  static final ArrowType INT = new ArrowType.Int(32, true);

  static void assertRemedy(ThrowingCallable refused, String... phrases) {
    assertThatThrownBy(refused)
        .isInstanceOf(ArrowbicException.class)
        .hasMessageContainingAll(phrases);
  }

  final void assertRefused(Object item, String... phrases) {
    assertThatThrownBy(() -> arrowbic.array(List.of(item)).close())
        .isInstanceOf(MappingException.class)
        .hasMessageContainingAll(phrases);
  }

  /** Each item comes back equal, as its own class. */
  final void assertKept(Object... items) {
    for (Object item : items) {
      assertRoundTrips(Unchecked.<Class<Object>>cast(item.getClass()), List.of(item));
    }
  }

  /** Runs assertions under the settings that a remedy names. */
  final void with(ArrowbicBuilder settings, Runnable assertions) {
    Arrowbic before = arrowbic;
    arrowbic = settings.build();
    assertions.run();
    arrowbic = before;
  }

  final void assertUnreadable(Object written, Class<?> type, String... phrases) {
    assertRemedy(() -> readAs(type, written), phrases);
  }

  /** An item of one class is read as each of the others, from a file. */
  final void assertReads(Object written, Object... expected) {
    ItemFiles files = files();
    try (var array = arrowbic.array(List.of(written))) {
      for (Object item : expected) {
        try (var read = files.fromBytes(files.toBytes(array), item.getClass())) {
          assertSame("the item", read.toList(), List.of(item));
        }
      }
    }
  }

  final ItemFiles files() {
    return PARQUET ? parquet(arrowbic) : Ipc.of(arrowbic);
  }

  /** The column that the {@code value} of a test's record is read from. */
  static Field column(ArrowType type, Field... children) {
    return Fields.nullable("value", type, children);
  }

  /** The column of a record's first component. */
  final Field column(Class<?> type) {
    return arrowbic.schema(type).getFields().get(0);
  }

  final void assertRefusedIn(Field column, Object value, String... phrases) {
    assertRemedy(() -> arrowbic.array(column, items(value)).close(), phrases);
  }

  /** A value that is written to a column is read as the {@code value} of a record. */
  final void assertKeptIn(Field column, Object value, Object expected) {
    assertSame("the item", readColumn(expected.getClass(), column, value), List.of(expected));
  }
}
