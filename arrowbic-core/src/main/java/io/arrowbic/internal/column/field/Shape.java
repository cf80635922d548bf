package io.arrowbic.internal.column.field;

import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** How one level of a column lies in its buffers, whatever the values mean. */
public enum Shape {
  NULL,
  BITS,
  FIXED,
  BYTES,
  BYTES_VIEW,
  /** A list, a large list or a map. */
  LIST,
  LIST_VIEW,
  FIXED_LIST,
  STRUCT,
  UNION,
  RUN_END,
  DICTIONARY;

  public static Shape of(Field field) {
    if (field.getDictionary() != null) {
      return DICTIONARY;
    }
    return switch (field.getType().getTypeID()) {
      case Null -> NULL;
      case Bool -> BITS;
      case Utf8, Binary, LargeUtf8, LargeBinary -> BYTES;
      case Utf8View, BinaryView -> BYTES_VIEW;
      case List, LargeList, Map -> LIST;
      case ListView, LargeListView -> LIST_VIEW;
      case FixedSizeList -> FIXED_LIST;
      case Struct -> STRUCT;
      case Union -> UNION;
      case RunEndEncoded -> RUN_END;
      default -> FIXED;
    };
  }

  /** The bytes in each value, offset or index of a Field; the elements, for a fixed-size list. */
  public static int width(Field field) {
    ArrowType type =
        field.getDictionary() == null ? field.getType() : field.getDictionary().getIndexType();
    return switch (type.getTypeID()) {
      case Int -> ((ArrowType.Int) type).getBitWidth() / 8;
      case Decimal -> ((ArrowType.Decimal) type).getBitWidth() / 8;
      case Time -> ((ArrowType.Time) type).getBitWidth() / 8;
      case FixedSizeBinary -> ((ArrowType.FixedSizeBinary) type).getByteWidth();
      case FixedSizeList -> ((ArrowType.FixedSizeList) type).getListSize();
      case FloatingPoint ->
          switch (((ArrowType.FloatingPoint) type).getPrecision()) {
            case HALF -> 2;
            case SINGLE -> 4;
            case DOUBLE -> 8;
          };
      case Date ->
          switch (((ArrowType.Date) type).getUnit()) {
            case DAY -> 4;
            case MILLISECOND -> 8;
          };
      case Interval ->
          switch (((ArrowType.Interval) type).getUnit()) {
            case YEAR_MONTH -> 4;
            case DAY_TIME -> 8;
            case MONTH_DAY_NANO -> 16;
          };
      case Timestamp, Duration, LargeUtf8, LargeBinary, LargeList, LargeListView -> 8;
      case Utf8View, BinaryView -> 16;
      default -> 4;
    };
  }

  /** Whether the rows only point at values that lie in another chunk. */
  public boolean isEncoded() {
    return this == DICTIONARY || this == RUN_END;
  }

  /** Whether each row is a range of the only child. */
  public boolean isList() {
    return this == LIST || this == LIST_VIEW || this == FIXED_LIST;
  }

  public boolean hasBitmap() {
    return this != NULL && this != UNION && this != RUN_END;
  }
}
