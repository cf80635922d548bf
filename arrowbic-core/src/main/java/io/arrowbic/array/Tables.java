package io.arrowbic.array;

import io.arrowbic.internal.bind.Binding;
import io.arrowbic.internal.bind.JsonValues;
import io.arrowbic.internal.data.ColumnData;
import io.arrowbic.internal.data.Fields;
import io.arrowbic.internal.storage.WideRow;
import io.arrowbic.internal.text.Printable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Lays out the first rows of an array as text. */
final class Tables {
  private static final int CELL_WIDTH = 40;
  private static final int MAX_COLUMNS = 24;

  private Tables() {}

  static String format(Binding<?> binding, ColumnData data, int maxRows) {
    Field field = binding.field();
    Binding<Object> plain = binding.binder().plain(field);
    boolean columns = plain.type().raw() == WideRow.class && !field.getChildren().isEmpty();
    List<String> names = columns ? Fields.childNames(field) : List.of(field.getName());
    List<List<String>> lines = new ArrayList<>();
    lines.add(cells(names));
    Iterator<Object> items = plain.iterator(data, 0, null);
    while (items.hasNext() && lines.size() <= maxRows) {
      Object item = items.next();
      lines.add(
          cells(
              columns && item instanceof WideRow row
                  ? row.cells()
                  : Collections.singletonList(item)));
    }
    int[] widths = new int[lines.get(0).size()];
    for (List<String> line : lines) {
      for (int i = 0; i < line.size(); i++) {
        widths[i] = Math.max(widths[i], width(line.get(i)));
      }
    }
    int shown = lines.size() - 1;
    lines.add(1, IntStream.of(widths).mapToObj("-"::repeat).toList());
    StringBuilder out = new StringBuilder();
    lines.forEach(line -> out.append(aligned(line, widths)).append('\n'));
    return out.append(shown < data.size() ? "first " + shown + " of " : "")
        .append(
            String.format(Locale.ROOT, "%,d %s", data.size(), data.size() == 1 ? "row" : "rows"))
        .append(
            names.size() > MAX_COLUMNS
                ? ", first " + MAX_COLUMNS + " of " + names.size() + " columns"
                : "")
        .toString();
  }

  private static List<String> cells(List<? extends @Nullable Object> values) {
    return values.stream()
        .limit(MAX_COLUMNS)
        .map(value -> Printable.brief(JsonValues.text(value), CELL_WIDTH))
        .toList();
  }

  private static String aligned(List<String> cells, int[] widths) {
    return IntStream.range(0, cells.size())
        .mapToObj(i -> cells.get(i) + " ".repeat(widths[i] - width(cells.get(i))))
        .collect(Collectors.joining("  "))
        .stripTrailing();
  }

  /** The columns that text takes in a terminal, where East Asian scripts and emoji take two. */
  private static int width(String text) {
    return text.codePoints()
        .map(
            c ->
                Character.getType(c) == Character.NON_SPACING_MARK
                    ? 0
                    : (c >= 0x2e80 && c <= 0xd7a3) || c >= 0x1f300 ? 2 : 1)
        .sum();
  }
}
