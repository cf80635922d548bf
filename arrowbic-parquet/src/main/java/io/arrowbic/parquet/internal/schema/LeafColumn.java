package io.arrowbic.parquet.internal.schema;

import java.util.List;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/**
 * A primitive column, of which each row group has one column chunk.
 *
 * @param index its position among the file's leaves
 * @param path its names in the file, from the top
 * @param maxDefinition the definition level of a value that is present
 * @param maxRepetition the number of lists around it
 */
public record LeafColumn(
    int index, List<String> path, SchemaElement element, int maxDefinition, int maxRepetition) {

  public Type type() {
    return element.getType();
  }

  /** The bytes in a plain value; for a byte array, those of its length. */
  public int width() {
    return switch (type()) {
      case BOOLEAN -> 1;
      case INT32, FLOAT, BYTE_ARRAY -> 4;
      case INT64, DOUBLE -> 8;
      case INT96 -> 12;
      case FIXED_LEN_BYTE_ARRAY -> element.getType_length();
    };
  }

  /** The Arrow type that holds the stored values unchanged. */
  public ArrowType rawType() {
    return switch (type()) {
      case BOOLEAN -> ArrowType.Bool.INSTANCE;
      case INT32, INT64 -> new ArrowType.Int(8 * width(), true);
      case FLOAT -> new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE);
      case DOUBLE -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
      case BYTE_ARRAY -> ArrowType.Binary.INSTANCE;
      case INT96, FIXED_LEN_BYTE_ARRAY -> new ArrowType.FixedSizeBinary(width());
    };
  }

  /** Whether its values are floating-point numbers, of any width. */
  public boolean isFloating() {
    return type() == Type.FLOAT
        || type() == Type.DOUBLE
        || (width() == 2 && element.isSetLogicalType() && element.getLogicalType().isSetFLOAT16());
  }

  /** The path as a message quotes it. */
  public String name() {
    return ParquetFailures.column(path);
  }
}
