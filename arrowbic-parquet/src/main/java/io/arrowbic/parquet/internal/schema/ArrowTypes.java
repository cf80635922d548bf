package io.arrowbic.parquet.internal.schema;

import io.arrowbic.internal.column.field.Fields;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** The Arrow type that a Parquet leaf's own annotations imply. */
public final class ArrowTypes {

  private ArrowTypes() {}

  public static Field field(LeafColumn leaf, boolean optional) {
    SchemaElement element = leaf.element();
    LogicalType logical = logicalType(element);
    String unreadable = unreadable(logical);
    Field field =
        new Field(
            element.getName(),
            new FieldType(
                optional, unreadable == null ? type(leaf, logical) : leaf.rawType(), null),
            null);
    if (unreadable != null) {
      return Fields.unreadable(field, unreadable);
    }
    field = Annotations.read(field, element);
    if (leaf.type() == Type.INT96) {
      return Fields.withEntry(field, Fields.INT96, "true");
    } else if (logical.isSetUUID() && field.getType().equals(new ArrowType.FixedSizeBinary(16))) {
      return Fields.withExtension(field, Annotations.UUID, "");
    } else if (logical.isSetJSON() && leaf.type() == Type.BYTE_ARRAY) {
      return Fields.withExtension(field, Annotations.JSON, "");
    }
    return field.getType() instanceof ArrowType.Null ? Fields.withNullable(field, true) : field;
  }

  /** The name of a type that no Arrow type holds, or else null. */
  private static @Nullable String unreadable(LogicalType logical) {
    if (logical.isSetDECIMAL()) {
      int precision = logical.getDECIMAL().getPrecision();
      int scale = logical.getDECIMAL().getScale();
      boolean fits = precision >= 1 && precision <= 76 && scale >= 0 && scale <= precision;
      return fits ? null : "decimal(" + precision + ", " + scale + ")";
    }
    boolean hasUnit =
        logical.isSetTIME()
            ? logical.getTIME().getUnit().isSet()
            : !logical.isSetTIMESTAMP() || logical.getTIMESTAMP().getUnit().isSet();
    return hasUnit ? null : "time in an unknown unit";
  }

  /** An annotation that is unknown, or that does not suit the physical type, changes nothing. */
  private static ArrowType type(LeafColumn leaf, LogicalType logical) {
    Type physical = leaf.type();
    boolean integer = physical == Type.INT32 || physical == Type.INT64;
    boolean bytes = physical == Type.BYTE_ARRAY || physical == Type.FIXED_LEN_BYTE_ARRAY;
    if (physical == Type.INT96) {
      return new ArrowType.Timestamp(TimeUnit.NANOSECOND, null);
    } else if (logical.isSetUNKNOWN()) {
      return ArrowType.Null.INSTANCE;
    } else if (logical.isSetDECIMAL() && (integer || bytes)) {
      int precision = logical.getDECIMAL().getPrecision();
      return new ArrowType.Decimal(
          precision, logical.getDECIMAL().getScale(), precision <= 38 ? 128 : 256);
    } else if (physical == Type.BYTE_ARRAY
        && (logical.isSetSTRING() || logical.isSetJSON() || logical.isSetENUM())) {
      return ArrowType.Utf8.INSTANCE;
    } else if (logical.isSetFLOAT16() && leaf.width() == 2) {
      return new ArrowType.FloatingPoint(FloatingPointPrecision.HALF);
    } else if (logical.isSetDATE() && physical == Type.INT32) {
      return new ArrowType.Date(DateUnit.DAY);
    } else if (logical.isSetTIMESTAMP() && physical == Type.INT64) {
      TimestampType timestamp = logical.getTIMESTAMP();
      return new ArrowType.Timestamp(
          unit(timestamp.getUnit()), timestamp.isIsAdjustedToUTC() ? "UTC" : null);
    } else if (logical.isSetTIME() && integer) {
      TimeUnit unit = unit(logical.getTIME().getUnit());
      if ((unit == TimeUnit.MILLISECOND) == (physical == Type.INT32)) {
        return new ArrowType.Time(unit, 8 * leaf.width());
      }
    } else if (logical.isSetINTEGER() && integer) {
      int bits = logical.getINTEGER().getBitWidth();
      if (bits == 8 * leaf.width() || (physical == Type.INT32 && (bits == 8 || bits == 16))) {
        return new ArrowType.Int(bits, logical.getINTEGER().isIsSigned());
      }
    }
    return leaf.rawType();
  }

  private static TimeUnit unit(org.apache.parquet.format.TimeUnit unit) {
    return unit.isSetMILLIS()
        ? TimeUnit.MILLISECOND
        : unit.isSetMICROS() ? TimeUnit.MICROSECOND : TimeUnit.NANOSECOND;
  }

  /**
   * An element's logical type, or what its converted type, which is all that old writers knew,
   * means.
   */
  public static LogicalType logicalType(SchemaElement element) {
    ConvertedType converted = element.getConverted_type();
    // UNKNOWN means a column of nulls, but parquet-java also says it of a converted type that has
    // no
    // logical one, such as INTERVAL.
    if (element.isSetLogicalType()
        && (converted == null || !element.getLogicalType().isSetUNKNOWN())) {
      return element.getLogicalType();
    }
    if (converted == ConvertedType.DECIMAL) {
      return LogicalType.DECIMAL(new DecimalType(element.getScale(), element.getPrecision()));
    }
    return converted == null ? new LogicalType() : ConvertedTypes.meaning(converted);
  }
}
