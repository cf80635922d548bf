package io.arrowbic.internal.files.read;

import io.arrowbic.codec.Chunk;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.binding.Binder;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.column.layout.Members;
import io.arrowbic.internal.column.layout.Members.Kind;
import io.arrowbic.internal.column.layout.Widening;
import io.arrowbic.internal.compute.expr.Bounds;
import io.arrowbic.internal.files.format.CastByName;
import io.arrowbic.internal.util.MemoryAdvice;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** Reads one column of a file, as far as it takes to tell whether a type holds all its values. */
final class ValueProbe {
  private ValueProbe() {}

  /**
   * The file is scanned, and can then only be closed.
   *
   * @param item the file's item or a part of it, in which {@code steps} lead to the column
   */
  static boolean fits(
      FileItems file, Field item, List<Integer> steps, ArrowType type, Binder binder) {
    Field wanted = only(item, steps, type);
    Field scanned = file.scan(List.of(wanted), surelyFit(item, steps, type).negate());
    for (Chunk next = file.next(); next != null; next = file.next()) {
      try (Chunk chunk = next) {
        new CastByName(binder).apply(scanned, wanted, chunk).close();
      } catch (MappingException misfit) {
        if (MemoryAdvice.caused(misfit)) {
          throw misfit;
        }
        return false;
      }
    }
    return true;
  }

  /** The column in that type, inside its parents. */
  private static Field only(Field field, List<Integer> steps, ArrowType type) {
    if (steps.isEmpty()) {
      return Fields.nullable(field.getName(), type);
    }
    List<Field> members = new ArrayList<>(Members.of(field));
    Field column = only(members.get(steps.get(0)), steps.subList(1, steps.size()), type);
    members.set(steps.get(0), column);
    if (Members.kind(field) == Kind.STRUCT) {
      members.removeIf(member -> !member.getName().equals(column.getName()));
    }
    return Members.with(field, members);
  }

  /** Statistics may spare the reading of a row group. */
  private static Predicate<Bounds> surelyFit(Field item, List<Integer> steps, ArrowType type) {
    List<String> path = new ArrayList<>();
    Field column = item;
    for (int step : steps) {
      if (Members.kind(column) != Kind.STRUCT) {
        return bounds -> false;
      }
      column = column.getChildren().get(step);
      path.add(column.getName());
    }
    LongPredicate safe = Widening.surelyFits(column.getType(), type);
    return bounds -> {
      Bounds.Leaf leaf = bounds.leaf(path);
      return leaf != null
          && ((leaf.nullCount() >= 0 && leaf.nullCount() == leaf.rowCount())
              || (leaf.min() instanceof Long min
                  && leaf.max() instanceof Long max
                  && safe.test(min)
                  && safe.test(max)));
    };
  }
}
