package io.arrowbic.internal.ops;

import io.arrowbic.internal.bind.Binder;
import io.arrowbic.internal.data.ColumnData;
import io.arrowbic.internal.data.Fields;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.arrow.vector.types.pojo.Field;

/** Gives regenerated classes to items whose columns an operation has changed. */
public final class Derived {
  private Derived() {}

  /** It takes over {@code changed}. */
  public static Typed<Object> of(Typed<?> source, ColumnData changed) {
    try (changed) {
      Binder binder = source.binding().binder();
      Set<List<Field>> unchanged = new HashSet<>();
      collect(source.data().field(), unchanged);
      Field field = disown(changed.field(), unchanged, binder);
      return new Typed<>(binder.regenerated(field), changed.withField(field));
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
    return binder.isRegistered(own) ? Members.unnamed(own) : own;
  }
}
