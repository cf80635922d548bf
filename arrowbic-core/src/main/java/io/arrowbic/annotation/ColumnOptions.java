package io.arrowbic.annotation;

import java.math.RoundingMode;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What {@link Column} declares, as a value.
 *
 * @param name the column's name, if declared
 * @param aliases other names under which it is read
 * @param ignored whether it is neither written nor read
 * @param defaultValue the value when the column is missing: text to parse, or the value itself
 * @param unit the unit of a time, if declared
 * @param rounding how a value that is too fine is rounded, if at all
 * @param precision a decimal's digits, or 0
 * @param scale a decimal's digits after the point
 * @param shape a tensor's dimensions, or none
 */
public record ColumnOptions(
    @Nullable String name,
    List<String> aliases,
    boolean ignored,
    @Nullable Object defaultValue,
    @Nullable ChronoUnit unit,
    @Nullable RoundingMode rounding,
    int precision,
    int scale,
    List<Integer> shape) {

  /** Nothing declared. */
  public static final ColumnOptions NONE =
      new ColumnOptions(null, List.of(), false, null, null, null, 0, 0, List.of());

  /** Copies the lists. */
  public ColumnOptions {
    aliases = List.copyOf(aliases);
    shape = List.copyOf(shape);
  }

  /** Returns these options with another column name. */
  public ColumnOptions withName(String name) {
    return new ColumnOptions(
        name, aliases, ignored, defaultValue, unit, rounding, precision, scale, shape);
  }

  /** Returns these options with other names under which the column is read. */
  public ColumnOptions withAliases(String... aliases) {
    return new ColumnOptions(
        name, List.of(aliases), ignored, defaultValue, unit, rounding, precision, scale, shape);
  }

  /** Returns these options for a field that is neither written nor read. */
  public ColumnOptions ignore() {
    return new ColumnOptions(
        name, aliases, true, defaultValue, unit, rounding, precision, scale, shape);
  }

  /**
   * Returns these options with text to parse, or a value that all items share, for a missing
   * column.
   */
  public ColumnOptions withDefault(Object defaultValue) {
    return new ColumnOptions(
        name, aliases, ignored, defaultValue, unit, rounding, precision, scale, shape);
  }

  /** Returns these options with another unit of time. */
  public ColumnOptions withUnit(ChronoUnit unit) {
    return new ColumnOptions(
        name, aliases, ignored, defaultValue, unit, rounding, precision, scale, shape);
  }

  /** Returns these options with a rounding for times and decimals that are too fine. */
  public ColumnOptions withRounding(RoundingMode rounding) {
    return new ColumnOptions(
        name, aliases, ignored, defaultValue, unit, rounding, precision, scale, shape);
  }

  /** Returns these options with a decimal's precision and scale. */
  public ColumnOptions withDecimal(int precision, int scale) {
    return new ColumnOptions(
        name, aliases, ignored, defaultValue, unit, rounding, precision, scale, shape);
  }

  /** Returns these options with the shape that every tensor has. */
  public ColumnOptions withShape(int... shape) {
    return new ColumnOptions(
        name,
        aliases,
        ignored,
        defaultValue,
        unit,
        rounding,
        precision,
        scale,
        IntStream.of(shape).boxed().toList());
  }
}
