package io.arrowbic.parquet.internal.read;

import io.arrowbic.internal.column.chunk.ChunkView;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.column.field.Layouts;
import io.arrowbic.internal.files.read.Int96Units;
import io.arrowbic.internal.foreign.ValueHints;
import io.arrowbic.parquet.internal.schema.ColumnNode;
import io.arrowbic.parquet.internal.schema.LeafColumn;
import io.arrowbic.parquet.internal.schema.Recoder;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.parquet.format.Type;

/**
 * The timestamps of Impala, Hive and Spark: nanoseconds of the day, then a Julian day. No Arrow
 * unit has both their range and their precision, and Dataset wraps them around silently.
 */
record Int96(ValueHints hints) {
  private static final long EPOCH_DAY = 2_440_588;
  private static final long NANOS_PER_DAY = 86_400_000_000_000L;

  /** A Field of {@code node}, with each INT96 leaf that {@code inNanos} rejects in microseconds. */
  Field withUnits(Field field, ColumnNode node, Predicate<LeafColumn> inNanos) {
    if (node.leaves().stream().noneMatch(leaf -> leaf.type() == Type.INT96)) {
      return field;
    } else if (node.isLeaf()) {
      // Spark's are all microseconds.
      boolean far = !hints.isFromSpark() && !inNanos.test(node.leaf());
      TimeUnit unit = hints.isFromSpark() || far ? TimeUnit.MICROSECOND : TimeUnit.NANOSECOND;
      Field typed =
          Fields.withType(field, new ArrowType.Timestamp(unit, hints.hasInstants() ? "UTC" : null));
      Field marked = far ? Fields.withEntry(typed, Fields.INT96, Int96Units.FAR) : typed;
      String zone = hints.clockZone();
      return zone == null ? marked : Fields.withEntry(marked, Fields.INT96_ZONE, zone);
    }
    Field decoded = Layouts.decoded(field);
    return Fields.withChildren(
        decoded,
        IntStream.range(0, node.children().size())
            .mapToObj(i -> withUnits(decoded.getChildren().get(i), node.children().get(i), inNanos))
            .toList());
  }

  /** The value at {@code index} of a raw chunk, in nanoseconds or microseconds. */
  long value(ChunkView raw, int index, TimeUnit unit) {
    long nanos = raw.buffer(0).getLong(raw.start(index));
    long days = raw.buffer(0).getInt(raw.start(index) + 8) - EPOCH_DAY;
    long divisor = unit == TimeUnit.NANOSECOND ? 1 : 1000;
    if (nanos % divisor == 0) {
      long perDay = NANOS_PER_DAY / divisor;
      long part = nanos / divisor;
      long whole = days * perDay;
      long sum = whole + part;
      // The upper half of the 128-bit sum must be only the lower half's sign.
      long carry = Long.compareUnsigned(sum, whole) < 0 ? 1 : 0;
      long high = Math.multiplyHigh(days, perDay) + (part >> 63) + carry;
      // Spark lets its own arithmetic wrap around, on writing and on reading alike.
      if (hints.isFromSpark() || high == sum >> 63) {
        return sum;
      }
    }
    throw new Recoder.Misfit(
        "no Arrow unit holds all its INT96 timestamps: nanoseconds reach only from 1677 to 2262,"
            + " and this one is no count of microseconds",
        "Leave the column out, or write the file again with one precision.");
  }
}
