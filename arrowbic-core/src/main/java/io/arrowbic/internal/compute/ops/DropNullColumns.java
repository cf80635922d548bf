package io.arrowbic.internal.compute.ops;

import io.arrowbic.codec.Chunk;
import io.arrowbic.internal.column.chunk.ChunkView;
import io.arrowbic.internal.column.chunk.ColumnData;
import io.arrowbic.internal.column.chunk.Memory;
import io.arrowbic.internal.column.chunk.Slice;
import io.arrowbic.internal.column.copy.Chunks;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.column.field.Layouts;
import io.arrowbic.internal.column.field.Shape;
import io.arrowbic.internal.column.layout.Projection;
import io.arrowbic.internal.column.layout.RecordFields;
import java.util.List;
import java.util.function.Consumer;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/**
 * Drops the members of records that are null in every row, also inside lists and maps. The storage
 * of other extension types stays whole, and so does a record of which there is no instance.
 */
public final class DropNullColumns implements Reshaper {
  private final Usage root;
  private final Memory memory;

  /** Whether a column has been seen with a value, and the same for the children that may matter. */
  private static final class Usage {
    final Field stored;
    final Field field;
    final boolean isRecord;
    final List<Usage> children;
    boolean used;
    // Counted for records only, and only while a member may yet be dropped.
    long instances;

    Usage(Field stored, boolean isEntry) {
      this.stored = stored;
      this.field = Layouts.decoded(stored);
      this.isRecord = !isEntry && RecordFields.isRecord(field) && !RecordFields.of(field).isEmpty();
      boolean isMap = field.getType() instanceof ArrowType.Map;
      boolean isList = Shape.of(field).isList() && Fields.extensionName(field).isEmpty();
      List<Usage> all =
          isRecord || isEntry || isList
              ? field.getChildren().stream().map(child -> new Usage(child, isMap)).toList()
              : List.of();
      this.children = isRecord || all.stream().anyMatch(Usage::holdsRecord) ? all : List.of();
    }

    boolean holdsRecord() {
      return !children.isEmpty();
    }

    /** A record with no member left still tells rows apart, if it is null in some of them. */
    boolean tellsAnything(Usage parent) {
      return used
          && (!isRecord
              || instances < parent.instances
              || children.stream().anyMatch(child -> child.tellsAnything(this)));
    }

    boolean allUsed() {
      return used && children.stream().allMatch(Usage::allUsed);
    }
  }

  public DropNullColumns(Field items, Memory memory) {
    this.root = new Usage(items, false);
    this.memory = memory;
  }

  @Override
  public boolean needsScan() {
    return true;
  }

  @Override
  public void scan(ColumnData data, long firstRow) {
    for (Slice slice : data.slices()) {
      if (!root.allUsed()) {
        try (Chunk chunk = Chunks.whole(data.field(), slice, memory)) {
          scan(root, chunk);
        }
      }
    }
  }

  private void scan(Usage usage, Chunk chunk) {
    ChunkView view = new ChunkView(usage.stored, chunk);
    for (int row = 0; row < chunk.length() && (usage.isRecord || !usage.used); row++) {
      if (!view.isNull(row)) {
        usage.used = true;
        usage.instances++;
      }
    }
    for (int i = 0; i < usage.children.size() && usage.used; i++) {
      Usage child = usage.children.get(i);
      if (child.allUsed()) {
        continue;
      }
      if (Shape.of(usage.field).isList()) {
        // The copy leaves out the elements that no row holds.
        try (Chunk tidy = Chunks.copy(usage.stored, usage.field, Slice.of(chunk), memory)) {
          scan(child, tidy.children().get(0));
        }
      } else {
        try (Chunk member = Chunks.child(usage.stored, chunk, i, memory)) {
          scan(child, member);
        }
      }
    }
  }

  private Projection selection() {
    Projection selection = new Projection(root.stored);
    select(root, selection);
    return selection;
  }

  private static void select(Usage usage, Projection selection) {
    if (!usage.used || usage.allUsed()) {
      selection.keepAll();
      return;
    }
    for (int i = 0; i < usage.children.size(); i++) {
      if (!usage.isRecord || usage.children.get(i).tellsAnything(usage)) {
        select(usage.children.get(i), selection.child(i));
      }
    }
  }

  @Override
  public Field field() {
    return selection().field();
  }

  @Override
  public void apply(ColumnData data, long firstRow, Consumer<ColumnData> output) {
    try (ColumnData kept = selection().apply(data, memory)) {
      output.accept(kept);
    }
  }
}
