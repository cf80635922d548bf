package io.arrowbic.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.math.RoundingMode;
import java.time.temporal.ChronoUnit;

/**
 * How a record component or a field is stored. The unit, rounding, precision, scale and shape reach
 * through lists, maps, arrays and {@code Optional} to the values inside.
 *
 * <pre>{@code
 * record Payment(@Column(name = "total", precision = 12, scale = 2) BigDecimal amount) {}
 * }</pre>
 *
 * <p>For a class that you cannot edit, give the builder the same settings as {@link ColumnOptions}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.RECORD_COMPONENT})
public @interface Column {
  /** Returns the column's name, in place of the one that the naming strategy gives. */
  String[] name() default {};

  /** Returns other names under which the column is found when reading. */
  String[] aliases() default {};

  /** Returns whether the field is neither written nor read. */
  boolean ignore() default false;

  /** Returns the value when the column is missing: plain text, or JSON for a list or a record. */
  String[] defaultValue() default {};

  /**
   * Returns the unit of a time: {@code NANOS} unless set, {@code MICROS}, {@code MILLIS} or {@code
   * SECONDS}.
   */
  ChronoUnit[] unit() default {};

  /** Returns how a time or a decimal that is too fine is rounded. Unless set, it is an error. */
  RoundingMode[] rounding() default {};

  /**
   * Returns a decimal's number of digits, from 1 to 76. Unless set, decimals are stored as text.
   */
  int precision() default 0;

  /** Returns how many of a decimal's digits follow the point. */
  int scale() default 0;

  /** Returns the shape that every tensor or primitive array in the column has. */
  int[] shape() default {};

  /** Returns whether the value is stored as the JSON that Jackson makes of it. */
  boolean json() default false;
}
