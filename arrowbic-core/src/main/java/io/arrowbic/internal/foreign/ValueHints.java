package io.arrowbic.internal.foreign;

import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.column.layout.ItemLayout;
import io.arrowbic.internal.util.Json;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import java.util.regex.Pattern;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** What only the metadata of a Parquet file says about its values. */
public final class ValueHints {
  /** pandas' "not a time", which is its null. */
  public static final long NOT_A_TIME = Long.MIN_VALUE;

  private static final Pattern UTC = Pattern.compile("Z|(Etc/)?(UTC|UCT|GMT|Universal|Zulu)");

  private final boolean fromSpark;
  private final boolean fromHive;
  private final @Nullable String clockZone;
  private final OldCalendar calendar;
  private final Map<String, String> dtypes;
  private final boolean storesNotATime;

  /** {@code writer} is the footer's {@code created_by}, and {@code root} the name of its schema. */
  public ValueHints(Map<String, String> pairs, String writer, String root) {
    // What we wrote comes back as it was, whatever metadata it was given.
    Map<String, String> foreign = ItemLayout.isOurs(pairs) ? Map.of() : pairs;
    // Other tools carry Spark's pairs over when they rewrite a file.
    this.fromSpark =
        writer.startsWith("parquet-mr")
            && foreign.keySet().stream().anyMatch(key -> key.startsWith("org.apache.spark."));
    String hiveZone = foreign.get(OldCalendar.HIVE_ZONE);
    this.fromHive =
        !fromSpark
            && (writer.equals("parquet-mr") || writer.startsWith("parquet-mr "))
            && (root.equals("hive_schema") || hiveZone != null);
    this.clockZone =
        fromHive && hiveZone != null && !UTC.matcher(hiveZone).matches() ? hiveZone : null;
    this.calendar = fromHive ? OldCalendar.ofHive(foreign) : OldCalendar.ofSpark(foreign, writer);
    String pandas = foreign.get(PandasEntry.KEY);
    this.dtypes = pandas == null ? Map.of() : PandasEntry.dtypes(Json.metadata(pandas));
    this.storesNotATime = writer.startsWith("fastparquet");
  }

  /** Whether Spark wrote the file. Its INT96 is then an instant, and a count of microseconds. */
  public boolean isFromSpark() {
    return fromSpark;
  }

  /** Whether an INT96 is known to be an instant, and not the time on a clock. */
  public boolean hasInstants() {
    return fromSpark || fromHive;
  }

  /** The zone in which users gave those instants as local times, if it is known and is not UTC. */
  public @Nullable String clockZone() {
    return clockZone;
  }

  /** A top-level column as its writer meant it. fastparquet stores a timedelta as a time of day. */
  public Field column(Field stored) {
    Field column = stored;
    if (stored.getType() instanceof ArrowType.Time time
        && time.getBitWidth() == Long.SIZE
        && dtypes.getOrDefault(stored.getName(), "").startsWith("timedelta64")) {
      column = Fields.nullable(stored.getName(), new ArrowType.Duration(time.getUnit()));
    }
    return mayHoldNotATime(column) ? Fields.withNullable(column, true) : column;
  }

  /** Whether {@link #NOT_A_TIME} stands for null in a top-level column. */
  public boolean mayHoldNotATime(Field column) {
    return storesNotATime
        && (column.getType() instanceof ArrowType.Timestamp
            || column.getType() instanceof ArrowType.Duration)
        && dtypes.containsKey(column.getName());
  }

  /**
   * What brings a leaf's stored values into today's calendar, or null if they are in it. It fails
   * with a {@code DateTimeException} or an {@code ArithmeticException}.
   */
  public @Nullable LongUnaryOperator rebase(ArrowType type, boolean int96) {
    if (type instanceof ArrowType.Date date && date.getUnit() == DateUnit.DAY) {
      return calendar.oldDates() ? calendar::day : null;
    } else if (type instanceof ArrowType.Timestamp time
        && (int96 ? calendar.oldInt96() : calendar.oldTimes() && time.getTimezone() != null)) {
      long perSecond = perSecond(time);
      return stored -> calendar.instant(stored, perSecond);
    }
    return null;
  }

  /** Whether a leaf's least stored value shows that all of them are read as they are stored. */
  public boolean keepsValuesFrom(long least, Field leaf) {

    return rebase(leaf.getType(), false) == null
        || (leaf.getType() instanceof ArrowType.Timestamp time
            ? Math.floorDiv(least, perSecond(time)) >= OldCalendar.FIRST_SAME_SECOND
            : least >= OldCalendar.FIRST_SAME_DAY);
  }

  private static long perSecond(ArrowType.Timestamp type) {
    return switch (type.getUnit()) {
      case SECOND -> 1;
      case MILLISECOND -> 1_000;
      case MICROSECOND -> 1_000_000;
      case NANOSECOND -> 1_000_000_000;
    };
  }
}
