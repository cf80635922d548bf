package io.arrowbic.internal.binding;

import static java.util.Objects.requireNonNull;

import io.arrowbic.codec.Chunk;
import io.arrowbic.codec.Composition;
import io.arrowbic.codec.ValueOrder;
import io.arrowbic.internal.codec.json.WideRow;
import io.arrowbic.internal.codec.leaf.ExactNumbers;
import io.arrowbic.internal.column.copy.Chunks;
import io.arrowbic.internal.column.field.Extensions;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.column.field.Layouts;
import io.arrowbic.internal.column.field.Shape;
import io.arrowbic.internal.column.layout.Cast;
import io.arrowbic.internal.column.layout.FieldEquivalence;
import io.arrowbic.internal.column.layout.RecordFields;
import io.arrowbic.internal.column.layout.Widening;
import io.arrowbic.internal.failure.Failures;
import io.arrowbic.internal.reflect.Blueprint;
import io.arrowbic.value.ItemType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * Casts stored columns into a class's own, by what binding the class to them found out: aliases,
 * defaults and fallbacks. Only the values of a leaf that differs become objects, and no item does.
 *
 * @param names the path to this place, in the class's names
 * @param fromSteps the same in child indices of the source, and {@code toSteps} of the target
 */
record CastByClass(
    Binding<?> source,
    Binding<?> target,
    List<String> names,
    List<Integer> fromSteps,
    List<Integer> toSteps,
    boolean isEntries)
    implements Cast.Rules {

  /** Null unless the target is the same class in its own storage, and can be taken apart. */
  static Cast.@Nullable Rules of(Binding<?> items, Field plain, Binding<?> target) {
    ItemType type = target.type();
    Class<?> raw = type.raw();
    if (!type.equals(items.type())
        || raw == WideRow.class
        || raw == Object.class
        || Blueprint.of(raw) != null) {
      return null;
    }
    Binder binder = target.binder();
    Field to = target.field();
    Field own = binder.forClassOnField(type, to).normal().field();
    CastByClass rules =
        new CastByClass(
            binder.forClassOnField(type, plain), target, List.of(), List.of(), List.of(), false);
    return Fields.withName(own, to.getName()).equals(to)
            && Layouts.same(to, Layouts.plain(to))
            && rules.members(plain, to) != null
        ? rules
        : null;
  }

  @Override
  public boolean keeps(Field from, Field to) {
    return FieldEquivalence.meansSame(from, to) || takesAllNames(from, to);
  }

  /** An enum that has lost no constant, or has become plain text. */
  private boolean takesAllNames(Field from, Field to) {
    if (!from.getType().equals(to.getType())
        || source.binder().isCustom(from)
        || Extensions.hasCrossedNames(to)
        || !(source.binder().order(from) instanceof ValueOrder.Listed stored)) {
      return false;
    }
    return Fields.extensionName(to).isEmpty()
        ? at(target, toSteps).type().raw() == String.class
        : Fields.extensionName(from).equals(Fields.extensionName(to))
            && source.binder().order(to) instanceof ValueOrder.Listed own
            && !stored.names().isEmpty()
            && Set.copyOf(own.names()).containsAll(stored.names());
  }

  @Override
  public int @Nullable [] members(Field from, Field to) {
    if (isEntries) {
      // Two keys might become one.
      return member(to, 0, 0).keeps(from.getChildren().get(0), to.getChildren().get(0))
          ? new int[] {0, 1}
          : null;
    } else if (to.getType() instanceof ArrowType.Struct) {
      return from.getType() instanceof ArrowType.Struct && hasSameVariants(from, to)
          ? byName(from, to)
          : null;
    } else if (!Shape.of(to).isList()
        || !to.getType().equals(from.getType())
        || !Fields.extensionName(to).isEmpty()) {
      return null;
    } else if (to.getType() instanceof ArrowType.Map) {
      return member(to, 0, 0).members(from.getChildren().get(0), to.getChildren().get(0)) == null
          ? null
          : new int[] {0};
    }
    // Only a set's own elements tell whether two have become equal.
    return SetRepeats.isSet(at(target, toSteps).type()) ? null : new int[] {0};
  }

  /** True of a record, which has none, and of a sealed type that has lost none. */
  private boolean hasSameVariants(Field from, Field to) {
    return RecordFields.isRecord(to)
        || (Fields.extensionName(from).equals(Fields.extensionName(to))
            && !source.binder().isCustom(to)
            && !Extensions.hasCrossedNames(to)
            && source.binder().composition(from) instanceof Composition.Tagged stored
            && source.binder().composition(to) instanceof Composition.Tagged own
            && own.variants().containsAll(stored.variants()));
  }

  private int @Nullable [] byName(Field from, Field to) {
    Map<String, Integer> positions = new HashMap<>();
    Fields.childNames(from).forEach(name -> positions.putIfAbsent(name, positions.size()));
    int[] members = new int[to.getChildren().size()];
    for (int i = 0; i < members.length; i++) {
      List<String> path = then(names, to.getChildren().get(i).getName());
      Field stored = source.source(path);
      members[i] = stored == null ? -1 : positions.getOrDefault(stored.getName(), -1);
      if (members[i] < 0 && source.supplied(path) == null) {
        return null;
      }
    }
    return positions.size() == from.getChildren().size() ? members : null;
  }

  @Override
  public Cast.Rules member(Field to, int fromIndex, int toIndex) {
    boolean entries = to.getType() instanceof ArrowType.Map;
    List<String> below = entries ? names : then(names, to.getChildren().get(toIndex).getName());
    return new CastByClass(
        source, target, below, then(fromSteps, fromIndex), then(toSteps, toIndex), entries);
  }

  @Override
  public Chunk missing(Field to, int index, int rows) {
    Field column = to.getChildren().get(index);
    Object value = requireNonNull(source.supplied(then(names, column.getName()))).value();
    return value == null
        ? Chunks.nulls(column, rows, target.memory())
        : at(target, then(toSteps, index)).encodeRows(rows, row -> value);
  }

  @Override
  public Chunk convert(Field from, Field to, Chunk chunk) {
    Binding<Object> leaf = at(target, toSteps);
    boolean plain =
        Fields.extensionName(from).isEmpty()
            && Fields.extensionName(to).isEmpty()
            && ExactNumbers.isNumber(leaf.type().raw());
    Chunk wider = plain ? Widening.numbers(from, to, chunk, target.memory()) : null;
    if (wider != null) {
      return wider;
    }
    Binding<Object> stored = at(source, fromSteps);
    try {
      return leaf.encodeRows(chunk.length(), stored.codec().decoder(chunk));
    } catch (RuntimeException e) {
      // A decoder may run the user's code, which can throw anything.
      throw Failures.during("read", stored.label(), -1, e);
    }
  }

  private static Binding<Object> at(Binding<?> root, List<Integer> steps) {
    return root.at(steps.stream().mapToInt(step -> step).toArray());
  }

  private static <E> List<E> then(List<E> path, E step) {
    return Stream.concat(path.stream(), Stream.of(step)).toList();
  }
}
