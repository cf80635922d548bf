package io.arrowbic.internal.files.read;

import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.column.layout.Members;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/**
 * Gives the null type to those columns of a file whose own type is refused, and that hold only
 * nulls. A tool that has seen no value has to guess a type, as DuckDB does for {@code select null}.
 * The schema alone says which columns stand in the way, so no other column is read.
 */
public final class NullColumns {
  private final FileCatalog catalog;
  private final Predicate<Field> accepts;

  /** Each refused item, with the null type for as little of it as lets it pass. */
  private final Map<Field, Field> passing = new HashMap<>();

  public NullColumns(FileCatalog catalog, Consumer<Field> check) {
    this.catalog = catalog;
    this.accepts =
        item -> {
          try {
            check.accept(item);
            return true;
          } catch (ArrowbicException refused) {
            // The caller reports the first refusal if no trial passes.
            return false;
          }
        };
  }

  /** A file's item, which is the same if it has no such column. */
  public Field blanked(ReadSource.Part part, Field item) {
    return blanked(
        item,
        passing.computeIfAbsent(item, first -> accepts.test(item) ? item : least(item, accepts)),
        List.of(),
        steps -> catalog.fits(part, item, item, steps, ArrowType.Null.INSTANCE));
  }

  /** A required column has placeholders under a null parent, so the parent is tried next. */
  private static Field blanked(
      Field field, Field passing, List<Integer> steps, Predicate<List<Integer>> isNull) {
    List<Field> members = new ArrayList<>(Members.of(field));
    for (int i = 0; !field.equals(passing) && i < Members.of(passing).size(); i++) {
      members.set(
          i, blanked(members.get(i), Members.of(passing).get(i), Members.then(steps, i), isNull));
    }
    Field changed = Members.with(field, members);
    return !changed.equals(passing) && isNull.test(steps) ? Members.blank(field) : changed;
  }

  /** For a column that is refused as it is. */
  private static Field least(Field field, Predicate<Field> accepts) {
    List<Field> members = new ArrayList<>(Members.of(field).stream().map(Members::blank).toList());
    if (members.isEmpty() || !accepts.test(Members.with(field, List.copyOf(members)))) {
      return Members.blank(field);
    }
    restore(field, members, 0, members.size(), accepts);
    return Members.with(field, members);
  }

  /** Gives some members their types back, by halves, since a file may have thousands. */
  private static void restore(
      Field field, List<Field> members, int from, int to, Predicate<Field> accepts) {
    Predicate<List<Field>> passes =
        some -> {
          List<Field> tried = new ArrayList<>(members);
          Collections.copy(tried.subList(from, to), some);
          return accepts.test(Members.with(field, tried));
        };
    List<Field> own = Members.of(field).subList(from, to);
    if (passes.test(own)) {
      Collections.copy(members.subList(from, to), own);
    } else if (own.size() == 1) {
      members.set(from, least(own.get(0), member -> passes.test(List.of(member))));
    } else {
      restore(field, members, from, (from + to) / 2, accepts);
      restore(field, members, (from + to) / 2, to, accepts);
    }
  }
}
