package io.arrowbic.internal.compute.ops;

import io.arrowbic.internal.binding.Binder;
import io.arrowbic.internal.binding.BoundColumn;
import io.arrowbic.internal.column.chunk.ColumnData;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.column.layout.RecordFields;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.arrow.vector.types.pojo.Field;

/** Gives regenerated classes to items whose columns an operation has changed. */
public final class ReshapedItems {
  private ReshapedItems() {}

  /** It takes over {@code changed}. */
  public static BoundColumn<Object> of(BoundColumn<?> source, ColumnData changed) {
    try (changed) {
      Binder binder = source.binding().binder();
      Set<List<Field>> unchanged = new HashSet<>();
      collect(source.data().field(), unchanged);
      Field field = disown(changed.field(), unchanged, binder);
      return new BoundColumn<>(binder.forRegeneratedClasses(field), changed.withField(field));
    }
  }

  private static void collect(Field field, Set<List<Field>> members) {
    members.add(field.getChildren());
    field.getChildren().forEach(child -> collect(child, members));
  }

  /** A registered class would hide a new column and miss a dropped one, so its name must go. */
  private static Field disown(Field field, Set<List<Field>> unchanged, Binder binder) {
    if (field.getChildren().isEmpty() || unchanged.contains(field.getChildren())) {
      return field;
    }
    Field own =
        Fields.withChildren(
            field,
            field.getChildren().stream().map(child -> disown(child, unchanged, binder)).toList());
    return binder.isRegistered(own) ? RecordFields.unnamed(own) : own;
  }
}
