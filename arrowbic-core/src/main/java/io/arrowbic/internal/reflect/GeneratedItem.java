package io.arrowbic.internal.reflect;

import static java.util.Objects.requireNonNull;

import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.failure.Failures;
import io.arrowbic.internal.util.NameSpelling;
import io.arrowbic.internal.util.Printable;
import io.arrowbic.value.GenericItem;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a regenerated record implements. It holds the code, so that none has to be generated. */
public interface GeneratedItem extends GenericItem {
  @Override
  default @Nullable Object get(String name) {
    GenericItem held = held();
    return held == null ? component(name) : held.get(name);
  }

  @Override
  default List<String> storedNames() {
    GenericItem held = held();
    return held == null ? Components.OF.get(getClass()).names : held.storedNames();
  }

  /** The row that this record only wraps, since a row that is too wide cannot be a variant. */
  private @Nullable GenericItem held() {
    Components components = Components.OF.get(getClass());
    return components.wrapper && component(components.names.get(0)) instanceof GenericItem row
        ? row
        : null;
  }

  private @Nullable Object component(String name) {
    Components components = Components.OF.get(getClass());
    Method accessor = components.accessors.get(name);
    if (accessor == null) {
      throw noField(name, components.names);
    }
    return Reflection.call(() -> Optional.ofNullable(accessor.invoke(this))).orElse(null);
  }

  static ArrowbicException noField(String name, Collection<String> names) {
    return Failures.of(
        "The item has no field " + Printable.value(name), NameSpelling.nearest(name, names));
  }

  /**
   * The accessors of one record, by stored name. A name that two columns have is made distinct, as
   * in a map.
   */
  record Components(List<String> names, Map<String, Method> accessors, boolean wrapper) {
    private static final ClassValue<Components> OF = Reflection.byClass(Components::of);

    private static Components of(Class<?> type) {
      Blueprint blueprint = requireNonNull(Blueprint.of(type));
      List<String> names =
          List.copyOf(NameSpelling.distinct(blueprint.names(), UnaryOperator.identity()));
      Map<String, Method> accessors = new HashMap<>();
      for (RecordComponent component : type.getRecordComponents()) {
        accessors.put(names.get(accessors.size()), Reflection.open(component.getAccessor()));
      }
      return new Components(names, accessors, blueprint.wrapper());
    }
  }
}
