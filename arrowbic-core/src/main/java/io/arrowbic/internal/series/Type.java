package io.arrowbic.internal.series;

import io.arrowbic.internal.data.Fields;
import io.arrowbic.internal.kernel.Layouts;
import io.arrowbic.internal.kernel.Shape;
import java.math.BigDecimal;
import java.util.List;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * The type of a series. Times count in seconds, and dates in days.
 *
 * @param scale the decimal places of a {@link Form#LONG}, or those that a time needs
 * @param wide for integers and floats, whether they take 64 bits and not 32
 * @param field the column that the values come from unchanged, if there is one
 */
record Type(Kind kind, Form form, int scale, boolean wide, @Nullable Field field) {
  static final Type NULL = of(Kind.NULL, Form.LONG);
  static final Type BOOLEAN = of(Kind.BOOLEAN, Form.LONG);

  /** The units of time, by a third of their scale. */
  static final List<TimeUnit> UNITS =
      List.of(TimeUnit.SECOND, TimeUnit.MILLISECOND, TimeUnit.MICROSECOND, TimeUnit.NANOSECOND);

  private static final int LONG_DIGITS = 18;

  static Type of(Kind kind, Form form) {
    return new Type(kind, form, 0, true, null);
  }

  static Type number(Kind kind, boolean wide) {
    return new Type(kind, kind == Kind.FLOAT ? Form.DOUBLE : Form.LONG, 0, wide, null);
  }

  static Type of(Field column) {
    Field field = Layouts.decoded(column);
    Type type = isZoned(field) ? of(field.getChildren().get(0)) : ofStorage(field);
    Type meant =
        switch (type.kind) {
          case TEXT ->
              switch (Fields.extensionName(field)) {
                case "arrowbic.core.big_decimal" -> of(Kind.DECIMAL, Form.BIG);
                case "arrowbic.core.big_integer" -> of(Kind.INTEGER, Form.BIG);
                default -> type;
              };
          case INTEGER -> Fields.extensionName(field).equals("arrow.bool8") ? BOOLEAN : type;
          case BINARY ->
              Fields.extensionName(field).equals("arrow.uuid") ? of(Kind.UUID, Form.BYTES) : type;
          default -> type;
        };
    return new Type(meant.kind, meant.form, meant.scale, meant.wide, field);
  }

  /** Whether this is a struct of an instant and its zone, which compares by the instant. */
  static boolean isZoned(Field field) {
    String extension = Fields.extensionName(field);
    return (extension.equals("arrow.timestamp_with_offset")
            || extension.equals("arrowbic.core.zoned_date_time"))
        && Shape.of(field) == Shape.STRUCT
        && !field.getChildren().isEmpty()
        && field.getChildren().get(0).getType() instanceof ArrowType.Timestamp;
  }

  private static Type ofStorage(Field field) {
    ArrowType type = field.getType();
    if (type instanceof ArrowType.Int integer) {
      int bits = integer.getBitWidth() + (integer.getIsSigned() ? 0 : 1);
      return bits > 64 ? of(Kind.INTEGER, Form.BIG) : number(Kind.INTEGER, bits > 32);
    } else if (type instanceof ArrowType.Decimal decimal) {
      return decimal.getPrecision() > LONG_DIGITS
          ? of(Kind.DECIMAL, Form.BIG)
          : new Type(Kind.DECIMAL, Form.LONG, decimal.getScale(), true, null);
    } else if (type instanceof ArrowType.Timestamp timestamp) {
      String zone = timestamp.getTimezone();
      boolean instant =
          (zone != null && !zone.isEmpty()) || field.getMetadata().containsKey(Fields.INT96);
      return time(instant ? Kind.INSTANT : Kind.DATE_TIME, timestamp.getUnit());
    }
    return switch (type.getTypeID()) {
      case Null -> NULL;
      case Bool -> BOOLEAN;
      case FloatingPoint -> number(Kind.FLOAT, Shape.width(field) == Double.BYTES);
      case Utf8, LargeUtf8, Utf8View -> of(Kind.TEXT, Form.BYTES);
      case Binary, LargeBinary, BinaryView, FixedSizeBinary -> of(Kind.BINARY, Form.BYTES);
      case Date -> of(Kind.DATE, Form.LONG);
      case Time -> time(Kind.TIME, ((ArrowType.Time) type).getUnit());
      case Duration -> time(Kind.DURATION, ((ArrowType.Duration) type).getUnit());
      default -> of(Kind.OTHER, Form.BYTES);
    };
  }

  private static Type time(Kind kind, TimeUnit unit) {
    return new Type(kind, Form.LONG, 3 * UNITS.indexOf(unit), true, null);
  }

  /** The name of the column's extension, or the empty string. */
  String extension() {
    return field == null ? "" : Fields.extensionName(field);
  }

  /** A boxed number or time of this type, with no rounding. It must be finite. */
  BigDecimal exact(Object value) {
    return switch (form) {
      case LONG -> BigDecimal.valueOf((Long) value, scale);
      case DOUBLE -> new BigDecimal((Double) value);
      default -> (BigDecimal) value;
    };
  }
}
