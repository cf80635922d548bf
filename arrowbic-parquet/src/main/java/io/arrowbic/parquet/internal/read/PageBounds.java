package io.arrowbic.parquet.internal.read;

import io.arrowbic.internal.compute.expr.Bounds;
import io.arrowbic.parquet.internal.pages.NanCounts;
import io.arrowbic.parquet.internal.pages.PageIndex;
import io.arrowbic.parquet.internal.pages.RowRange;
import io.arrowbic.parquet.internal.schema.ColumnNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * What the page index says of the rows of a row group from one row on. The pages of different
 * columns end at different rows, so it holds up to the first end among those that were looked at.
 */
final class PageBounds implements Bounds {
  private final RowGroupScan.Pages file;
  private final GroupBounds group;
  private final Map<Integer, Optional<PageIndex>> indexes = new HashMap<>();
  private final Map<Integer, Optional<ColumnIndex>> bounds = new HashMap<>();
  private long row;
  private long end;

  PageBounds(RowGroupScan.Pages file, GroupBounds group) {
    this.file = file;
    this.group = group;
  }

  /** The rows that a filter cannot rule out, in order and apart. */
  List<RowRange> wanted(Predicate<Bounds> mayMatch) {
    if (!group.wasConsulted()) {
      return List.of(new RowRange(0, group.rowCount()));
    }
    List<RowRange> wanted = new ArrayList<>();
    for (row = 0; row < group.rowCount(); row = end) {
      end = group.rowCount();
      if (mayMatch.test(this)) {
        boolean follows = !wanted.isEmpty() && wanted.get(wanted.size() - 1).to() == row;
        wanted.add(new RowRange(follows ? wanted.remove(wanted.size() - 1).from() : row, end));
      }
    }
    return wanted;
  }

  @Nullable PageIndex index(int leaf) {
    return indexes
        .computeIfAbsent(
            leaf,
            first ->
                Optional.ofNullable(
                    PageIndex.of(file.file(), file.footer(), group.column(leaf), group.rowCount())))
        .orElse(null);
  }

  @Override
  public Bounds.@Nullable Leaf leaf(List<String> path) {
    ColumnNode node = group.node(path);
    int leaf = node == null ? -1 : node.leaf().index();
    PageIndex index = node == null ? null : index(leaf);
    ColumnIndex pages =
        index == null
            ? null
            : bounds
                .computeIfAbsent(
                    leaf,
                    first ->
                        Optional.ofNullable(
                            index.bounds(file.file(), file.footer(), group.column(leaf))))
                .orElse(null);
    if (node == null || index == null || pages == null) {
      return group.leaf(path);
    }
    int page = index.pageOf(row);
    RowRange rows = index.rows(page);
    end = Math.min(end, rows.to());
    Statistics statistics = new Statistics();
    // With statistics turned off, some versions of parquet-java call every page one of nulls, and
    // count -1 of them. So only the count is believed.
    if (pages.isSetNull_counts()) {
      statistics.setNull_count(pages.getNull_counts().get(page));
    }
    if (!pages.getNull_pages().get(page)) {
      statistics
          .setMin_value(pages.getMin_values().get(page))
          .setMax_value(pages.getMax_values().get(page));
    }
    return group.leaf(node, statistics, NanCounts.of(pages, page), rows.size(), /* page= */ true);
  }
}
