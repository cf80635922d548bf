package io.arrowbic.internal.column.field;

import io.arrowbic.internal.util.Printable;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** Spells Arrow types for people, much as pyarrow does. */
public final class TypeNames {
  private TypeNames() {}

  /**
   * The type of a Field's values with its extension, and for a list or a map those of its children.
   */
  public static String of(Field field) {
    List<Field> children = field.getChildren();
    String type =
        switch (field.getType().getTypeID()) {
          case Struct, Union -> of(field.getType());
          case Map -> "map" + arguments(children.get(0).getChildren());
          case RunEndEncoded -> of(children.get(1));
          default -> of(field.getType()) + arguments(children);
        };
    String extension = Fields.extensionName(field);
    return extension.isEmpty() ? type : Printable.brief(extension, 80) + " (" + type + ")";
  }

  /** One level of a type. */
  public static String of(ArrowType type) {
    if (type instanceof ArrowType.Int integer) {
      return (integer.getIsSigned() ? "int" : "uint") + integer.getBitWidth();
    } else if (type instanceof ArrowType.FloatingPoint floating) {
      return "float" + (16 << floating.getPrecision().getFlatbufID());
    } else if (type instanceof ArrowType.Decimal decimal) {
      return "decimal(" + decimal.getPrecision() + ", " + decimal.getScale() + ")";
    } else if (type instanceof ArrowType.Timestamp time) {
      return "timestamp["
          + of(time.getUnit())
          + (time.getTimezone() == null ? "" : ", " + Printable.brief(time.getTimezone(), 80))
          + "]";
    } else if (type instanceof ArrowType.Time time) {
      return "time[" + of(time.getUnit()) + "]";
    } else if (type instanceof ArrowType.Duration time) {
      return "duration[" + of(time.getUnit()) + "]";
    } else if (type instanceof ArrowType.Date date) {
      return date.getUnit() == DateUnit.DAY ? "date32" : "date64";
    } else if (type instanceof ArrowType.Interval interval) {
      return "interval[" + interval.getUnit().name().toLowerCase(Locale.ROOT) + "]";
    } else if (type instanceof ArrowType.FixedSizeBinary binary) {
      return "fixed_size_binary[" + binary.getByteWidth() + "]";
    } else if (type instanceof ArrowType.FixedSizeList list) {
      return "fixed_size_list[" + list.getListSize() + "]";
    }
    return type.getTypeID().name().replaceAll("(?<=.)(?=[A-Z])", "_").toLowerCase(Locale.ROOT);
  }

  private static String of(TimeUnit unit) {
    return List.of("s", "ms", "us", "ns").get(unit.getFlatbufID());
  }

  private static String arguments(List<Field> children) {
    return children.isEmpty()
        ? ""
        : children.stream().map(TypeNames::of).collect(Collectors.joining(", ", "<", ">"));
  }
}
