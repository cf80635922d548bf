package io.arrowbic.annotation;

import java.math.RoundingMode;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What {@link Column} declares, as a value. Immutable and thread-safe: start from {@link #NONE}.
 */
public final class ColumnOptions {
  /** Nothing declared. */
  public static final ColumnOptions NONE =
      new ColumnOptions(null, List.of(), false, null, null, null, 0, 0, List.of(), false);

  private final @Nullable String name;
  private final List<String> aliases;
  private final boolean ignored;
  private final @Nullable Object defaultValue;
  private final @Nullable ChronoUnit unit;
  private final @Nullable RoundingMode rounding;
  private final int precision;
  private final int scale;
  private final List<Integer> shape;
  private final boolean json;

  private ColumnOptions(
      @Nullable String name,
      List<String> aliases,
      boolean ignored,
      @Nullable Object defaultValue,
      @Nullable ChronoUnit unit,
      @Nullable RoundingMode rounding,
      int precision,
      int scale,
      List<Integer> shape,
      boolean json) {
    this.name = name;
    this.aliases = aliases;
    this.ignored = ignored;
    this.defaultValue = defaultValue;
    this.unit = unit;
    this.rounding = rounding;
    this.precision = precision;
    this.scale = scale;
    this.shape = shape;
    this.json = json;
  }

  /** Returns these options with another column name. */
  public ColumnOptions withName(String name) {
    return new ColumnOptions(
        name, aliases, ignored, defaultValue, unit, rounding, precision, scale, shape, json);
  }

  /** Returns these options with other names under which the column is read. */
  public ColumnOptions withAliases(String... names) {
    List<String> aliases = List.of(names);
    return new ColumnOptions(
        name, aliases, ignored, defaultValue, unit, rounding, precision, scale, shape, json);
  }

  /** Returns these options for a field that is neither written nor read. */
  public ColumnOptions ignore() {
    return new ColumnOptions(
        name, aliases, true, defaultValue, unit, rounding, precision, scale, shape, json);
  }

  /**
   * Returns these options with text to parse, or a value that all items share, for a missing
   * column.
   */
  public ColumnOptions withDefault(Object defaultValue) {
    return new ColumnOptions(
        name, aliases, ignored, defaultValue, unit, rounding, precision, scale, shape, json);
  }

  /** Returns these options with another unit of time. */
  public ColumnOptions withUnit(ChronoUnit unit) {
    return new ColumnOptions(
        name, aliases, ignored, defaultValue, unit, rounding, precision, scale, shape, json);
  }

  /** Returns these options with a rounding for times and decimals that are too fine. */
  public ColumnOptions withRounding(RoundingMode rounding) {
    return new ColumnOptions(
        name, aliases, ignored, defaultValue, unit, rounding, precision, scale, shape, json);
  }

  /** Returns these options with a decimal's precision and scale. */
  public ColumnOptions withDecimal(int precision, int scale) {
    return new ColumnOptions(
        name, aliases, ignored, defaultValue, unit, rounding, precision, scale, shape, json);
  }

  /** Returns these options with the shape that every tensor or primitive array has. */
  public ColumnOptions withShape(int... dimensions) {
    List<Integer> shape = IntStream.of(dimensions).boxed().toList();
    return new ColumnOptions(
        name, aliases, ignored, defaultValue, unit, rounding, precision, scale, shape, json);
  }

  /** Returns these options for a value that Jackson turns into JSON. */
  public ColumnOptions asJson() {
    return new ColumnOptions(
        name, aliases, ignored, defaultValue, unit, rounding, precision, scale, shape, true);
  }

  /** Returns the column's name, if declared. */
  public @Nullable String name() {
    return name;
  }

  /** Returns other names under which it is read. */
  public List<String> aliases() {
    return aliases;
  }

  /** Returns whether it is neither written nor read. */
  public boolean ignored() {
    return ignored;
  }

  /** Returns the value when the column is missing: text to parse, or the value itself. */
  public @Nullable Object defaultValue() {
    return defaultValue;
  }

  /** Returns the unit of a time, if declared. */
  public @Nullable ChronoUnit unit() {
    return unit;
  }

  /** Returns how a value that is too fine is rounded, if at all. */
  public @Nullable RoundingMode rounding() {
    return rounding;
  }

  /** Returns a decimal's digits, or 0. */
  public int precision() {
    return precision;
  }

  /** Returns a decimal's digits after the point. */
  public int scale() {
    return scale;
  }

  /** Returns the dimensions of a tensor or a primitive array, or none. */
  public List<Integer> shape() {
    return shape;
  }

  /** Returns whether Jackson turns the value into JSON. */
  public boolean json() {
    return json;
  }

  private List<@Nullable Object> values() {
    return Arrays.asList(
        name, aliases, ignored, defaultValue, unit, rounding, precision, scale, shape, json);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ColumnOptions that && values().equals(that.values());
  }

  @Override
  public int hashCode() {
    return values().hashCode();
  }

  @Override
  public String toString() {
    return "ColumnOptions" + values();
  }
}
