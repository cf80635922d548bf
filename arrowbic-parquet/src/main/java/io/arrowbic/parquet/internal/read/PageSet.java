package io.arrowbic.parquet.internal.read;

import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.column.field.Layouts;
import io.arrowbic.parquet.internal.pages.PageRun;
import io.arrowbic.parquet.internal.schema.ColumnNode;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.Field;

/**
 * The pages of some rows, for each leaf.
 *
 * @param rows their number, or more than that unless it is {@code exact}
 */
record PageSet(PiecePlanner.Load load, long rows, boolean exact, List<PageRun> runs) {
  PageSet only(IntPredicate leaves) {
    return with(IntStream.range(0, runs.size()).filter(leaves).mapToObj(runs::get).toList());
  }

  PageSet with(List<PageRun> others) {
    return new PageSet(load, rows, exact, others);
  }

  boolean hasIndices() {
    for (PageRun run : runs) {
      if (run.asIndices()) {
        return true;
      }
    }
    return false;
  }

  /** The raw Field of these leaves' root, with a dictionary wherever a run asks for one. */
  Field form(ColumnNode root) {
    return hasIndices() ? form(root.raw(), runs.iterator()) : root.raw();
  }

  private static Field form(Field raw, Iterator<PageRun> runs) {
    if (raw.getChildren().isEmpty()) {
      return runs.next().asIndices() ? Layouts.indexed(raw) : raw;
    }
    List<Field> children = new ArrayList<>();
    raw.getChildren().forEach(child -> children.add(form(child, runs)));
    return Fields.withChildren(raw, children);
  }

  long decodedBytes() {
    long bytes = 0;
    for (PageRun run : runs) {
      bytes += run.decodedBytes();
    }
    return bytes;
  }
}
