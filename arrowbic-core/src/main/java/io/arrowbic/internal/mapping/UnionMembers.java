package io.arrowbic.internal.mapping;

import io.arrowbic.internal.binding.Binder;
import io.arrowbic.internal.codec.json.WideRow;
import io.arrowbic.internal.column.field.Layouts;
import io.arrowbic.internal.reflect.Blueprint;
import io.arrowbic.value.ItemType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.types.pojo.Field;

/** Picks the member of an explicit union that a loosely typed value is written to. */
final class UnionMembers {
  private final List<Field> fields;
  private final List<ItemType> types;
  private final Map<Integer, LooseRows> structs = new LinkedHashMap<>();

  /** {@code types} has the type of each member with no class made, so a struct's is a row. */
  UnionMembers(Field union, List<ItemType> types, Binder binder) {
    this.fields = union.getChildren().stream().map(Regenerator::anonymous).toList();
    this.types = types;
    for (int i = 0; i < types.size(); i++) {
      if (types.get(i).raw() == WideRow.class) {
        structs.put(i, new LooseRows(Layouts.decoded(fields.get(i)), binder));
      }
    }
  }

  /** The member that the value was read from, else the first of its class, else a struct. */
  int of(Object value) {
    Blueprint blueprint = Blueprint.of(value.getClass());
    int origin = blueprint == null ? -1 : fields.indexOf(blueprint.written());
    if (origin >= 0) {
      return origin;
    }
    for (int i = 0; i < types.size(); i++) {
      if (!(value instanceof WideRow) && types.get(i).boxed().raw().isInstance(value)) {
        return i;
      }
    }
    return structs.entrySet().stream()
        .filter(struct -> struct.getValue().takes(value))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElseGet(() -> PhysicalForms.memberOf(value, types));
  }
}
