package io.arrowbic.internal.column.copy;

import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.column.field.Shape;
import java.util.List;
import java.util.Random;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.UnionMode;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;

/** Random Fields, and random physical forms of them. */
final class RandomFields {
  private static final List<ArrowType> LEAVES =
      List.of(
          ArrowType.Null.INSTANCE,
          ArrowType.Bool.INSTANCE,
          ArrowType.Utf8.INSTANCE,
          ArrowType.Binary.INSTANCE,
          new ArrowType.Int(8, true),
          new ArrowType.Int(32, false),
          new ArrowType.FloatingPoint(FloatingPointPrecision.HALF),
          new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE),
          new ArrowType.Interval(IntervalUnit.MONTH_DAY_NANO),
          new ArrowType.FixedSizeBinary(3),
          new ArrowType.FixedSizeBinary(70));

  private final Random random;

  RandomFields(Random random) {
    this.random = random;
  }

  Field plain(String name, int depth) {
    Field field =
        switch (depth == 0 ? 0 : random.nextInt(7)) {
          case 1 -> Fields.nullable(name, ArrowType.List.INSTANCE, plain("item", depth - 1));
          case 2 -> Fields.nullable(name, new ArrowType.FixedSizeList(2), plain("item", depth - 1));
          case 3, 4 -> Fields.struct(name, List.of(plain("a", depth - 1), plain("b", depth - 1)));
          case 5 ->
              Fields.nullable(
                  name,
                  new ArrowType.Union(any(List.of(UnionMode.values())), new int[] {7, 2}),
                  plain("a", depth - 1),
                  Fields.withNullable(plain("b", depth - 1), true));
          case 6 ->
              Fields.nullable(
                  name,
                  new ArrowType.Map(false),
                  Fields.required(
                      "entries",
                      ArrowType.Struct.INSTANCE,
                      Fields.required("key", ArrowType.Utf8.INSTANCE),
                      plain("value", depth - 1)));
          default -> Fields.nullable(name, any(LEAVES));
        };
    boolean alwaysNullable = Shape.of(field) == Shape.NULL || Shape.of(field) == Shape.UNION;
    return Fields.withNullable(field, alwaysNullable || random.nextInt(3) > 0);
  }

  Field restyled(Field plain) {
    ArrowType type =
        switch (plain.getType().getTypeID()) {
          case Utf8 ->
              any(List.of(plain.getType(), new ArrowType.LargeUtf8(), new ArrowType.Utf8View()));
          case Binary ->
              any(
                  List.of(
                      plain.getType(), new ArrowType.LargeBinary(), new ArrowType.BinaryView()));
          case List ->
              any(
                  List.of(
                      plain.getType(),
                      new ArrowType.LargeList(),
                      new ArrowType.ListView(),
                      new ArrowType.LargeListView()));
          default -> plain.getType();
        };
    List<Field> children = plain.getChildren().stream().map(this::restyled).toList();
    Field field = Fields.withChildren(Fields.withType(plain, type), children);
    return switch (plain.getName().equals("entries") ? -1 : random.nextInt(7)) {
      case 0 ->
          dictionary(field, new ArrowType.Int(any(List.of(16, 32, 64)), random.nextBoolean()));
      case 1 -> runEnds(field, any(List.of(16, 32, 64)));
      default -> field;
    };
  }

  static Field dictionary(Field values, ArrowType.Int index) {
    DictionaryEncoding encoding = new DictionaryEncoding(0, false, index);
    return new Field(
        values.getName(),
        new FieldType(values.isNullable(), values.getType(), encoding),
        values.getChildren());
  }

  static Field runEnds(Field values, int bits) {
    return Fields.withNullable(
        Fields.nullable(
            values.getName(),
            new ArrowType.RunEndEncoded(),
            Fields.required("run_ends", new ArrowType.Int(bits, true)),
            Fields.withName(values, "values")),
        values.isNullable());
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
