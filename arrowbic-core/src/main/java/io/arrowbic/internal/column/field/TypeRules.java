package io.arrowbic.internal.column.field;

import io.arrowbic.internal.failure.Failures;
import io.arrowbic.internal.util.Printable;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** Checks that a Field from outside has the parameters and children that the format allows. */
public final class TypeRules {
  private TypeRules() {}

  /** Checks a Field in the form that {@link Fields} describes, at every depth. */
  public static void check(Field field) {
    check(field, "");
  }

  private static void check(Field field, String parent) {
    boolean indexed =
        field.getDictionary() == null || isWidth(field.getDictionary().getIndexType(), 8);
    if (!indexed || !hasChildren(field) || !hasParameters(field.getType())) {
      throw Failures.of(
          "Column "
              + Printable.value(parent + field.getName())
              + " has a type that Arrow does not allow: "
              + (indexed
                  ? field.getType() + " with " + field.getChildren().size() + " children"
                  : "a dictionary indexed by " + field.getDictionary().getIndexType()),
          "The schema is damaged; copy or write the data again.");
    }
    if (!field.getChildren().isEmpty()) {
      String path = parent + Printable.brief(field.getName(), 80) + ".";
      field.getChildren().forEach(child -> check(child, path));
    }
  }

  private static boolean hasChildren(Field field) {
    List<Field> children = field.getChildren();
    return switch (field.getType().getTypeID()) {
      case Struct -> true;
      case List, LargeList, FixedSizeList, ListView, LargeListView -> children.size() == 1;
      case Map -> children.size() == 1 && isEntries(children.get(0));
      case RunEndEncoded -> children.size() == 2 && isRunEnds(children.get(0));
      case Union -> areTypeIds(((ArrowType.Union) field.getType()).getTypeIds(), children.size());
      default -> children.isEmpty();
    };
  }

  private static boolean isEntries(Field field) {
    return field.getType() instanceof ArrowType.Struct
        && field.getDictionary() == null
        && field.getChildren().size() == 2;
  }

  private static boolean isRunEnds(Field field) {
    return field.getType() instanceof ArrowType.Int type
        && field.getDictionary() == null
        && type.getIsSigned()
        && isWidth(type, 16);
  }

  private static boolean areTypeIds(int[] ids, int children) {
    if (ids == null || ids.length == 0) {
      return children <= Byte.MAX_VALUE + 1;
    }
    return ids.length == children
        && Arrays.stream(ids).filter(id -> id >= 0 && id <= Byte.MAX_VALUE).distinct().count()
            == children;
  }

  private static boolean hasParameters(ArrowType type) {
    if (type instanceof ArrowType.Int integer) {
      return isWidth(integer, 8);
    } else if (type instanceof ArrowType.Time time) {
      boolean coarse = time.getUnit() == TimeUnit.SECOND || time.getUnit() == TimeUnit.MILLISECOND;
      return time.getBitWidth() == (coarse ? 32 : 64);
    } else if (type instanceof ArrowType.Decimal decimal) {
      // The format leaves the scale open, but a huge one makes any use of a value take minutes.
      return decimal.getPrecision() >= 1
          && decimal.getPrecision() <= maxPrecision(decimal.getBitWidth())
          && decimal.getScale() == (short) decimal.getScale();
    } else if (type instanceof ArrowType.FixedSizeBinary binary) {
      return binary.getByteWidth() >= 0;
    }
    return !(type instanceof ArrowType.FixedSizeList list) || list.getListSize() >= 0;
  }

  private static int maxPrecision(int bitWidth) {
    return switch (bitWidth) {
      case 32 -> 9;
      case 64 -> 18;
      case 128 -> 38;
      case 256 -> 76;
      default -> 0;
    };
  }

  private static boolean isWidth(ArrowType.Int type, int least) {
    int bits = type.getBitWidth();
    return Integer.bitCount(bits) == 1 && bits >= least && bits <= 64;
  }
}
