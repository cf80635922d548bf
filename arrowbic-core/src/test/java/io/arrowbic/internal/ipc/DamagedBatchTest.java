package io.arrowbic.internal.ipc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.ipc.IpcSink.Format;
import io.arrowbic.io.Compression;
import java.util.List;
import org.apache.arrow.vector.types.UnionMode;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DamagedBatchTest extends IpcFixture {
  private static final Field INT = Fields.nullable("n", new ArrowType.Int(32, true));
  private static final Field TEXT = Fields.nullable("s", ArrowType.Utf8.INSTANCE);

  private void assertRefused(String problem, Field field, byte[]... messages) {
    assertThatThrownBy(() -> rows(stream(field, messages)))
        .isInstanceOf(ArrowbicException.class)
        .hasMessageContaining(problem);
  }

  @Test
  void nodesAndBuffersMustBeThoseOfTheSchema() {
    String problem = "columns and buffers of its schema";
    assertRefused(problem, INT, batch(nodes(1, 0), none()));
    assertRefused(problem, INT, batch(nodes(1, 0), none(), ints(1), ints(1)));
    assertRefused(problem, INT, batch(nodes(1, 0, 1, 0), none(), ints(1)));
    assertRefused(problem, Fields.struct("p", List.of(INT)), batch(nodes(1, 0), none()));
  }

  @Test
  void anInflatedRowCountIsRefused() {
    assertRefused("1000 values need 4000 bytes", INT, batch(nodes(1000, 0), none(), ints(1)));
    assertRefused("at most 2,147,483,647", INT, batch(nodes(1L << 32, 0), none(), ints(1)));
  }

  @Test
  void aNullCountMustMatchItsBitmap() {
    assertRefused(
        "declares 0 nulls, but marks 1", INT, batch(nodes(2, 0), new byte[] {1}, ints(1, 2)));
    assertRefused(
        "declares 1 nulls, but marks 0", INT, batch(nodes(2, 1), new byte[] {3}, ints(1, 2)));
    assertRefused("need 1 bytes", INT, batch(nodes(2, 1), none(), ints(1, 2)));
  }

  @Test
  void offsetsMustRiseWithinTheirData() {
    assertRefused("offset 0 is -1", TEXT, batch(nodes(1, 0), none(), ints(-1, 1), utf8("a")));
    assertRefused("offset 2 is 1", TEXT, batch(nodes(2, 0), none(), ints(0, 2, 1), utf8("ab")));
    assertRefused("offset 1 is 3", TEXT, batch(nodes(1, 0), none(), ints(0, 3), utf8("ab")));
    assertRefused(
        "Column \"l\" is damaged: offset 1 is 2",
        Fields.nullable("l", ArrowType.List.INSTANCE, INT),
        batch(nodes(1, 0, 1, 0), none(), ints(0, 2), none(), ints(7)));
  }

  @Test
  void aListViewMustLieInItsChild() {
    assertRefused(
        "list 0 lies outside",
        Fields.nullable("l", ArrowType.ListView.INSTANCE, INT),
        batch(nodes(1, 0, 1, 0), none(), ints(1), ints(Integer.MAX_VALUE), none(), ints(7)));
  }

  @Test
  void aViewMustMatchItsData() {
    byte[] bytes = fixture("every-type.arrows");
    int prefix = new String(bytes, ISO_8859_1).indexOf("more\0");
    for (int at : new int[] {prefix, prefix + 4, prefix + 8}) {
      byte[] altered = bytes.clone();
      altered[at]++;
      assertThatThrownBy(() -> rows(altered)).hasMessageContaining("\"view\" is damaged: view 2");
    }
  }

  @Test
  void childrenMustBeLongEnough() {
    byte[] shortChild = batch(nodes(2, 0, 1, 0), none(), none(), ints(7));
    assertRefused("needs 2 values", Fields.struct("p", List.of(INT)), shortChild);
    assertRefused(
        "needs 6 values", Fields.nullable("f", new ArrowType.FixedSizeList(3), INT), shortChild);
  }

  @Test
  void aMapKeyMustNotBeNull() {
    assertRefused(
        "map 0 has a null key",
        Fields.nullable("m", new ArrowType.Map(false), Fields.struct("e", List.of(INT, INT))),
        batch(
            nodes(1, 0, 1, 0, 1, 1, 1, 0),
            none(),
            ints(0, 1),
            none(),
            new byte[1],
            ints(0),
            none(),
            ints(0)));
  }

  @Test
  void aUnionValueMustPointIntoAChild() {
    Field union = Fields.nullable("u", new ArrowType.Union(UnionMode.Dense, new int[] {5}), INT);
    assertRefused(
        "unknown type id 0",
        union,
        batch(nodes(1, 0, 1, 0), new byte[] {0}, ints(0), none(), ints(7)));
    assertRefused(
        "outside its child",
        union,
        batch(nodes(1, 0, 1, 0), new byte[] {5}, ints(1), none(), ints(7)));
  }

  @Test
  void runsMustRiseAndCoverTheRows() {
    Field runs = Fields.nullable("r", ArrowType.RunEndEncoded.INSTANCE, INT, INT);
    long[] nodes = nodes(3, 0, 2, 0, 2, 0);
    assertRefused("run 1 ends at 3", runs, batch(nodes, none(), ints(3, 3), none(), ints(7, 8)));
    assertRefused("cover 2 of 3", runs, batch(nodes, none(), ints(1, 2), none(), ints(7, 8)));
  }

  @ParameterizedTest
  @ValueSource(ints = {-1, 1})
  void anIndexMustLieInItsDictionary(int index) {
    FieldType encoded = new FieldType(true, TEXT.getType(), new DictionaryEncoding(0, false, null));
    assertRefused(
        "in a dictionary of 1 values",
        new Field("d", encoded, List.of()),
        dictionary(0, false, List.of("a")),
        batch(nodes(1, 0), none(), ints(index)));
  }

  @Test
  void ourFooterMustListEveryBatch() {
    byte[] row = batch(nodes(1, 0), none(), ints(7));
    byte[] file = rewrite(stream(INT, row, row), Format.FILE, Compression.NONE);
    for (int i = 0; i < file.length; i++) {
      for (int value = 0; value < 2 && file[i] == 2; value++) {
        byte[] altered = file.clone();
        altered[i] = (byte) value;
        Throwable failure = catchThrowable(() -> assertThat(rows(altered)).hasSize(2));
        assertThat(failure == null || failure instanceof ArrowbicException)
            .as("byte " + i)
            .isTrue();
      }
    }
  }
}
