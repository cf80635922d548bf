package io.arrowbic.internal.files.read;

import io.arrowbic.internal.binding.Binder;
import io.arrowbic.internal.binding.ClassLayout;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.column.layout.ItemLayout;
import io.arrowbic.internal.column.layout.Projection;
import io.arrowbic.internal.util.Lazy;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/**
 * All that follows from a stored schema and what a read asks for: where the items lie, how they are
 * bound, and which columns the format must give. The Arrowbic instance keeps it, so the next file
 * or message of that schema only looks it up. Thread-safe.
 */
final class PreparedRead {
  private final Binder binder;
  private final ReadPlan.Request request;
  private final ItemLayout layout;

  // Lazy, since a file that lacks its partition columns may not suit the class as it is.
  private final Lazy<ReadPlan<?>> asStored;
  private volatile @Nullable Scanned last;

  private record Key(ReadPlan.Request request) {}

  private record Scanned(List<Field> wanted, Projection projection) {}

  private PreparedRead(Binder binder, ReadPlan.Request request, ItemLayout layout) {
    this.binder = binder;
    this.request = request;
    this.layout = layout;
    this.asStored = new Lazy<>(() -> ReadPlan.of(binder, request, layout.item()));
  }

  static PreparedRead of(Binder binder, ReadPlan.Request request, Schema schema) {
    Key key = new Key(request);
    return binder.recent(
        schema,
        key,
        () -> {
          ItemLayout layout = ClassLayout.of(schema, request.type(), binder);
          return binder.prepared(layout, key, () -> new PreparedRead(binder, request, layout));
        });
  }

  ItemLayout layout() {
    return layout;
  }

  /** The plan for the stored item, or for what a directory has made of it. */
  @SuppressWarnings("ReferenceEquality") // It only spares a look-up.
  ReadPlan<?> plan(Field item) {
    return item == layout.item() ? asStored.get() : ReadPlan.of(binder, request, item);
  }

  /**
   * The columns that hold some parts of the item. Only a filter or a probe asks for other parts.
   */
  Projection projection(List<Field> wanted) {
    Scanned known = last;
    if (known == null || !known.wanted.equals(wanted)) {
      List<Field> rows = wanted.stream().map(this::asRow).toList();
      Field columns = Fields.struct("", layout.columns(layout.item()));
      known = new Scanned(wanted, Projection.matching(columns, rows));
      last = known;
    }
    return known.projection;
  }

  private Field asRow(Field item) {
    return layout.oneColumn()
        ? Fields.struct("", List.of(Fields.withName(item, layout.item().getName())))
        : item;
  }
}
