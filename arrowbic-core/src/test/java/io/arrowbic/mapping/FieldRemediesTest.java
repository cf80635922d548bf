package io.arrowbic.mapping;

import static org.assertj.core.api.Assertions.assertThat;

import io.arrowbic.annotation.Column;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.ipc.Ipc;
import io.arrowbic.value.Tensor;
import java.time.DayOfWeek;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.Test;

/** Values that do not suit a Field which the caller gives. */
class FieldRemediesTest extends RemedyTest {
  record Text(String value) {}

  record Int(Integer value) {}

  record Bytes(byte[] value) {}

  @Test
  void aValueOfAnotherKind() {
    assertRefusedIn(column(INT), "1", "Give a value of the column's type");
    assertKeptIn(column(INT), 1, new Int(1));
  }

  @Test
  void aNumberThatDoesNotFit() {
    record Real(double value) {}
    assertRefusedIn(column(new ArrowType.Int(8, false)), 256, "Use a column whose type holds it");
    assertKeptIn(column(INT), 256, new Int(256));

    Field half = column(new ArrowType.FloatingPoint(FloatingPointPrecision.HALF));
    assertRefusedIn(half, 2049f, "Round it yourself, or use a column of a wider type");
    assertKeptIn(half, 2048f, new Real(2048));
    assertKeptIn(column(Real.class), 2049f, new Real(2049));
  }

  @Test
  void aValueInAColumnOfNulls() {
    assertRefusedIn(column(ArrowType.Null.INSTANCE), 1, "Give a value of the column's type");
    assertKeptIn(column(INT), 1, new Int(1));
  }

  @Test
  void aNullInARequiredColumn() {
    Field required = Fields.required("value", TEXT);
    assertRefusedIn(required, null, "Give a value, or make the Field nullable");
    assertKeptIn(required, "a", new Text("a"));
    assertKeptIn(column(TEXT), null, new Text(null));
  }

  @Test
  void bytesOfAnotherWidth() {
    Field two = column(new ArrowType.FixedSizeBinary(2));
    assertRefusedIn(two, new byte[3], "Give that many, or use a binary column of no fixed size");
    assertRefusedIn(column(new ArrowType.FixedSizeBinary(0)), new byte[0], "a plain binary column");
    assertKeptIn(two, new byte[2], new Bytes(new byte[2]));
    assertKeptIn(column(Bytes.class), new byte[3], new Bytes(new byte[3]));
    assertKeptIn(column(Bytes.class), new byte[0], new Bytes(new byte[0]));
  }

  @Test
  void aTensorThatIsNotOfTheUniformShape() {
    record Image(Tensor<Integer> value) {}
    Field storage =
        Fields.struct(
            "value",
            List.of(
                Fields.nullable("data", ArrowType.List.INSTANCE, Fields.nullable("item", INT)),
                Fields.nullable(
                    "shape", new ArrowType.FixedSizeList(1), Fields.nullable("item", INT))));
    IntFunction<Field> uniform =
        size ->
            Fields.withExtension(
                storage, "arrow.variable_shape_tensor", "{\"uniform_shape\":[" + size + "]}");
    Tensor<Integer> two = Tensor.of(Integer.class, new int[2], 2);
    Tensor<Integer> three = Tensor.of(Integer.class, new int[3], 3);
    assertRefusedIn(uniform.apply(2), three, "of that shape, or correct the column's metadata");
    assertKeptIn(uniform.apply(2), two, new Image(two));
    assertKeptIn(uniform.apply(3), three, new Image(three));
  }

  @Test
  void aMemberWithNoColumn() {
    record Pair(Integer a, Optional<Integer> b) {}
    record Holder(Pair value) {}
    Field onlyA = Fields.struct("value", List.of(Fields.nullable("a", INT)));
    assertRefusedIn(onlyA, Map.of("a", 1, "b", 2), "Add the column, or leave the value out");
    assertKeptIn(
        column(Holder.class), Map.of("a", 1, "b", 2), new Holder(new Pair(1, Optional.of(2))));
    assertKeptIn(onlyA, Map.of("a", 1), new Holder(new Pair(1, Optional.empty())));
  }

  @Test
  void aNameThatIsNoConstant() {
    record Day(DayOfWeek value) {}
    assertRefusedIn(column(Day.class), "MUNDAY", "Nearest names: \"MONDAY\"");
    assertKeptIn(column(Day.class), "MONDAY", new Day(DayOfWeek.MONDAY));
  }

  sealed interface Shape {}

  record Dot(int x) implements Shape {}

  record Line(int length) implements Shape {}

  @Test
  void aVariantThatIsMisspelledOrNotWhole() {
    record Drawing(Shape value) {}
    Field shapes = column(Drawing.class);
    Drawing dot = new Drawing(new Dot(1));
    assertRefusedIn(shapes, Map.of("type", "Dott"), "Nearest names: \"Dot\"");
    assertRefusedIn(shapes, Map.of("type", "Dot"), "Give whole values of the sealed type");
    assertKeptIn(shapes, Map.of("type", "Dot", "Dot", Map.of("x", 1)), dot);
    assertKeptIn(shapes, dot.value, dot);
  }

  @Test
  void aNameThatIsNoUtf8() {
    Ipc ipc = Ipc.of(arrowbic);
    try (var array =
        arrowbic.array(Fields.struct("data", List.of(Fields.nullable("\ud800", INT))), List.of())) {
      assertRemedy(() -> ipc.toBytes(array), "Correct the text");
    }
    record Corrected(@Column(name = "😀") int value) {}
    assertKept(new Corrected(1));
  }

  @Test
  void rowsThatAreTooWideForARecord() {
    IntFunction<Field> wide =
        size ->
            Fields.struct(
                "data",
                IntStream.range(0, size).mapToObj(i -> Fields.nullable("c" + i, INT)).toList());
    try (var first = arrowbic.array(wide.apply(300), List.of(Map.of("c0", 1)));
        var second = arrowbic.array(wide.apply(301), List.of(Map.of("c0", 2)));
        var copy = files().fromBytes(files().toBytes(first));
        var together = arrowbic.array(List.of(first.get(0), first.get(0)))) {
      assertRemedy(
          () -> arrowbic.schema(first.get(0).getClass()), "Write the array that it came from");
      assertThat(copy.toList()).isEqualTo(first.toList());
      assertRemedy(
          () -> arrowbic.array(List.of(first.get(0), second.get(0))), "rows of one schema");
      assertThat(together).containsExactly(first.get(0), first.get(0));
    }
  }
}
