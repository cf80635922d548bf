package io.arrowbic.internal.files.read;

import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.column.layout.Members;
import io.arrowbic.internal.column.layout.Members.Kind;
import io.arrowbic.internal.column.layout.Members.Place;
import io.arrowbic.internal.column.layout.RecordFields;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.pojo.Field;

/** Takes {@code Name} in one file and {@code name} in another for one column, as SQL engines do. */
public final class ColumnCase {
  private ColumnCase() {}

  public static String folded(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  /**
   * The items with one spelling for each column: the one that was asked for, or else the first.
   * Spellings stay apart if one item has two of them, or if two were asked for.
   */
  public static List<Field> unified(List<Field> items, Set<String> asked) {
    return items.size() < 2 ? items : Members.inAll(items, roots -> unify(roots, asked));
  }

  private static List<Place> unify(List<Place> places, Set<String> asked) {
    if (places.size() < 2) {
      return places;
    }
    Map<String, String> chosen = new HashMap<>();
    Set<String> apart = new HashSet<>();
    for (Place place : places) {
      Set<String> own = new HashSet<>();
      for (String name : Fields.childNames(place.field())) {
        String key = folded(name);
        String other = chosen.getOrDefault(key, name);
        // The names inside any other extension, such as the variants of a sealed type, are data.
        if (!own.add(key)
            || !RecordFields.isRecord(place.field())
            || (!other.equals(name) && asked.containsAll(List.of(name, other)))) {
          apart.add(key);
        }
        chosen.put(key, asked.contains(name) ? name : other);
      }
    }
    chosen.keySet().removeAll(apart);
    return Members.inEach(
        places.stream().map(place -> place.with(spelled(place.field(), chosen))).toList(),
        members -> unify(members, asked));
  }

  private static Field spelled(Field parent, Map<String, String> chosen) {
    return Members.with(
        parent,
        Members.of(parent).stream()
            .map(m -> Fields.withName(m, chosen.getOrDefault(folded(m.getName()), m.getName())))
            .toList());
  }

  /** A Field with the names of {@code from}, under those that {@code to} has in their places. */
  static Field translated(Field field, Field from, Field to) {
    Kind kind = Members.kind(field);
    if (kind != Members.kind(from) || kind != Members.kind(to) || from.equals(to)) {
      return field;
    }
    List<Field> members = new ArrayList<>(Members.of(field));
    int[] matches = Fields.matches(from, field);
    for (int i = 0; i < members.size(); i++) {
      int at = kind == Kind.STRUCT ? matches[i] : i;
      if (at >= 0) {
        Field counterpart = Members.of(to).get(at);
        Field member = translated(members.get(i), Members.of(from).get(at), counterpart);
        members.set(
            i, kind == Kind.STRUCT ? Fields.withName(member, counterpart.getName()) : member);
      }
    }
    return Members.with(field, members);
  }

  /** The same for a path through structs. */
  static List<String> translated(List<String> path, Field from, Field to) {
    int at =
        path.isEmpty() || Members.kind(to) != Kind.STRUCT ? -1 : Fields.indexOf(from, path.get(0));
    if (at < 0) {
      return path;
    }
    Field member = to.getChildren().get(at);
    List<String> rest =
        translated(path.subList(1, path.size()), from.getChildren().get(at), member);
    return Stream.concat(Stream.of(member.getName()), rest.stream()).toList();
  }
}
