package io.arrowbic.parquet.internal.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * The library that wrote a file, as its footer names it, and which of its statistics are known to
 * be right. Wrong ones would drop rows silently, so each rule here rests on a run of
 * .ci/checks/statistics with that writer, and nothing else is trusted.
 */
public record CreatedBy(String name, int major, int minor) {
  /** In the form that parquet-java parses; it ignores the statistics of text under any other. */
  public static final String OURS = "arrowbic version " + version();

  private static final Pattern FORM =
      Pattern.compile("(?s)(\\S*)(?: version v?(\\d{1,4})\\.(\\d{1,4}))?.*");

  public static CreatedBy of(FileMetaData file) {
    Matcher parts = FORM.matcher(Objects.requireNonNullElse(file.getCreated_by(), ""));
    return !parts.matches()
        ? new CreatedBy("", 0, 0)
        : new CreatedBy(parts.group(1), number(parts.group(2)), number(parts.group(3)));
  }

  private static int number(@Nullable String digits) {
    return digits == null ? 0 : Integer.parseInt(digits);
  }

  private static String version() {
    try (InputStream in = CreatedBy.class.getResourceAsStream("version.txt")) {
      return new String(Objects.requireNonNull(in, "version.txt").readAllBytes(), UTF_8).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public boolean isOurs() {
    return name.equals("arrowbic");
  }

  /** Whether a dictionary page has a categorical's values in their order. */
  public boolean keepsCategories() {
    return isOurs() || name.startsWith("parquet-cpp");
  }

  /** The types that writers compare in different ways. Booleans, dates and times are signed. */
  private enum Order {
    SIGNED,
    UNSIGNED,
    FLOAT,
    HALF,
    DECIMAL,
    DECIMAL_OF_ANY_LENGTH,
    BYTES,
    FIXED_BYTES;

    static Order of(ColumnNode leaf) {
      ArrowType type = leaf.field().getType();
      boolean sized = leaf.leaf().type() == Type.BYTE_ARRAY;
      boolean fixed = leaf.leaf().type() == Type.FIXED_LEN_BYTE_ARRAY;
      if (type instanceof ArrowType.Decimal) {
        return sized ? DECIMAL_OF_ANY_LENGTH : DECIMAL;
      } else if (type instanceof ArrowType.FloatingPoint) {
        return fixed ? HALF : FLOAT;
      } else if (type instanceof ArrowType.Int integer && !integer.getIsSigned()) {
        return UNSIGNED;
      }
      return sized ? BYTES : fixed ? FIXED_BYTES : SIGNED;
    }
  }

  /** The name, if this version lies between the oldest and the newest that were tested. */
  private String tested() {
    boolean tested =
        switch (name) {
          // Polars gives no version, so what is said of it must hold for all.
          case "arrowbic", "Polars" -> true;
          case "parquet-mr" -> isAtLeast(1, 8) && !isAtLeast(1, 19);
          case "parquet-cpp", "parquet-cpp-arrow" -> isAtLeast(1, 5) && !isAtLeast(26, 0);
          case "parquet-rs" -> isAtLeast(52, 0) && !isAtLeast(58, 0);
          case "DuckDB" -> isAtLeast(1, 1) && !isAtLeast(2, 1);
          default -> false;
        };
    return tested ? name : "";
  }

  /**
   * Whether the minimum and maximum of a leaf's chunk, or of a page of it, are right, given that
   * the format defines their order.
   */
  public boolean hasTrueBounds(ColumnNode leaf, boolean page) {
    Order order = Order.of(leaf);
    return switch (tested()) {
      case "arrowbic" -> true;
      case "parquet-mr" ->
          order == Order.HALF ? isAtLeast(1, 17) : order == Order.SIGNED || isAtLeast(1, 10);
      case "parquet-cpp", "parquet-cpp-arrow" ->
          switch (order) {
            case SIGNED, FLOAT -> true;
            case UNSIGNED, DECIMAL, FIXED_BYTES -> isAtLeast(4, 0);
            // Earlier ones look only at the first batch of a dictionary array.
            case BYTES -> isAtLeast(12, 0);
            case HALF -> isAtLeast(25, 0);
            case DECIMAL_OF_ANY_LENGTH -> false;
          };
      case "parquet-rs" ->
          order == Order.SIGNED
              || order == Order.FLOAT
              || order == Order.DECIMAL
              || order == Order.BYTES;
      case "DuckDB" -> order != Order.HALF && order != Order.DECIMAL_OF_ANY_LENGTH;
      // In joining its pages' bounds it drops those with a NaN, and some versions misorder text.
      case "Polars" ->
          order == Order.SIGNED || (page && (order == Order.FLOAT || order == Order.BYTES));
      default -> false;
    };
  }

  /** Whether a leaf's count of nulls is right, and takes in those of its parents. */
  public boolean hasTrueNullCount(ColumnNode leaf) {
    boolean nested = leaf.path().size() > 1;
    boolean inList = leaf.leaf().maxRepetition() > 0;
    return switch (tested()) {
      case "arrowbic", "parquet-mr", "parquet-rs" -> true;
      // Text may have been a dictionary array, of which it counts only the indices' own nulls.
      case "parquet-cpp", "parquet-cpp-arrow" ->
          leaf.leaf().type() == Type.BYTE_ARRAY
              ? !nested && isAtLeast(12, 0)
              : !inList && (!nested || isAtLeast(6, 0));
      case "DuckDB" -> !inList;
      // With a dictionary, Polars counts all nulls for each page, and older versions count none.
      default -> false;
    };
  }

  /** Whether a count of NaNs is right. The other writers give none. */
  public boolean hasTrueNanCount() {
    return isOurs() || tested().equals("parquet-mr");
  }

  private boolean isAtLeast(int otherMajor, int otherMinor) {
    return major > otherMajor || (major == otherMajor && minor >= otherMinor);
  }
}
