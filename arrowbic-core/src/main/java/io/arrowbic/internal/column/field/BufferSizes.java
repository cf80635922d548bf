package io.arrowbic.internal.column.field;

import org.apache.arrow.vector.types.UnionMode;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** How many buffers the format gives one level of a column, and how large they are. */
public final class BufferSizes {
  private BufferSizes() {}

  /** The buffers after the validity bitmap, not counting the data buffers of a view. */
  public static int count(Field field) {
    return switch (Shape.of(field)) {
      case NULL, FIXED_LIST, STRUCT, RUN_END -> 0;
      case BITS, FIXED, BYTES_VIEW, LIST, DICTIONARY -> 1;
      case BYTES, LIST_VIEW -> 2;
      case UNION -> ((ArrowType.Union) field.getType()).getMode() == UnionMode.Dense ? 2 : 1;
    };
  }

  /** The bytes that {@code rows} take in buffer {@code index}; -1 where the values decide that. */
  public static long of(Field field, int index, int rows) {
    long width = Shape.width(field);
    return switch (Shape.of(field)) {
      case BITS -> bitmap(rows);
      case BYTES, LIST -> index == 0 ? (rows + 1L) * width : -1;
      case BYTES_VIEW -> index == 0 ? rows * width : -1;
      case UNION -> index == 0 ? rows : 4L * rows;
      default -> rows * width;
    };
  }

  public static long bitmap(int rows) {
    return (rows + 7L) >> 3;
  }
}
