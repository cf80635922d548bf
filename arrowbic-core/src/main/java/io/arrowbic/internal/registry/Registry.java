package io.arrowbic.internal.registry;

import com.fasterxml.jackson.databind.JsonNode;
import io.arrowbic.annotation.ColumnOptions;
import io.arrowbic.internal.bind.Binder;
import io.arrowbic.internal.bind.Binding;
import io.arrowbic.internal.data.Memory;
import io.arrowbic.internal.io.ItemLayout;
import io.arrowbic.internal.kernel.Layouts;
import io.arrowbic.internal.lang.BoundedCache;
import io.arrowbic.internal.lang.Casts;
import io.arrowbic.internal.reflect.Blueprint;
import io.arrowbic.internal.reflect.Members;
import io.arrowbic.internal.storage.Coercion;
import io.arrowbic.internal.storage.Ticks;
import io.arrowbic.registry.ArrowbicType;
import io.arrowbic.value.ItemType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** The bindings of one Arrowbic instance. */
public final class Registry implements Binder {
  private static final int CACHED_SCHEMAS = 256;

  private final TypeTable types;
  private final Members members;
  private final Memory memory;
  private final boolean unitIsSet;
  private final Map<ItemType, Binding<?>> declared = new ConcurrentHashMap<>();
  // Files decide what these hold, so they are bounded.
  private final BoundedCache<List<Object>, Binding<?>> stored =
      new BoundedCache<>(4 * CACHED_SCHEMAS);
  private final BoundedCache<Field, ItemType> regenerated = new BoundedCache<>(CACHED_SCHEMAS);

  /** If {@code unitIsSet}, the builder has chosen the time unit, and no file's unit replaces it. */
  public Registry(TypeTable types, Members members, Memory memory, boolean unitIsSet) {
    this.types = types;
    this.members = members;
    this.memory = memory;
    this.unitIsSet = unitIsSet;
  }

  public TypeTable types() {
    return types;
  }

  @Override
  public Memory memory() {
    return memory;
  }

  @Override
  public List<String> extensionNames() {
    return types.all().stream()
        .filter(ArrowbicType::isExtension)
        .map(ArrowbicType::extensionName)
        .toList();
  }

  @Override
  public Class<?> declaredClass(Class<?> actual) {
    // Other values in the column may well be other kinds of node, or of zone.
    return types.declaredClass(
        JsonNode.class.isAssignableFrom(actual)
            ? JsonNode.class
            : ZoneId.class.isAssignableFrom(actual) ? ZoneId.class : actual);
  }

  @Override
  public <T> Binding<T> declared(ItemType given) {
    ItemType type = given.boxed();
    Blueprint blueprint = Blueprint.of(type.raw());
    if (blueprint != null) {
      return exact(type, blueprint.field());
    }
    Binding<?> known = declared.get(type);
    if (known == null) {
      Binding<?> made = TypeBinding.declared(this, type, (path, same) -> same);
      known = Objects.requireNonNullElse(declared.putIfAbsent(type, made), made);
    }
    return Casts.unchecked(known);
  }

  /**
   * The binding that writes a regenerated type as it was stored, apart from any class of the user's
   * in it that has changed since.
   */
  public <T> Binding<T> exact(ItemType type, Field field) {
    BindTrace.Target target = new BindTrace.Target(type, true);
    Field stored = Regenerator.anonymous(field);
    return cached(
        List.of("exact", type),
        stored,
        () -> bound(target, TypeBinding.stored(this, target, stored).writableField()));
  }

  @Override
  public <T> Binding<T> reading(ItemType type, Field field) {
    return type.raw() == Object.class
        ? Casts.unchecked(regenerated(field))
        : bound(new BindTrace.Target(type.boxed(), false), field);
  }

  <T> Binding<T> bound(BindTrace.Target target, Field field) {
    return cached(target, field, () -> TypeBinding.stored(this, target, field));
  }

  @Override
  public Binding<Object> regenerated(Field field) {
    return cached(
        "regenerated",
        field,
        () -> {
          Field key = Regenerator.anonymous(field);
          Supplier<ItemType> type =
              () -> regenerated.get(key, () -> Regenerator.withClasses(types, key));
          return ItemLayout.isRow(field) && types.item(field) == null
              ? TypeBinding.deferred(this, type, field)
              : TypeBinding.stored(this, new BindTrace.Target(type.get().boxed(), true), field);
        });
  }

  @Override
  public boolean isRegistered(Field field) {
    return types.item(field) != null;
  }

  @Override
  public Binding<Object> plain(Field field) {
    return cached(
        "plain",
        field,
        () -> {
          Field bare = JsonForms.of(field);
          return TypeBinding.<Object>stored(this, new BindTrace.Target(classless(bare), true), bare)
              .labelled(TypeBinding.labelOf(field));
        });
  }

  @Override
  public Binding<Object> dynamic(Field field) {
    return cached(
        "dynamic",
        field,
        () -> TypeBinding.dynamic(this, new DynamicCodecs(this, members).of(field)));
  }

  @Override
  public Object parse(Field field, String text) {
    Class<?> box = classless(field).raw();
    return Coercion.canParse(box) ? Coercion.parse(text, box) : text;
  }

  ItemType classless(Field field) {
    return Regenerator.withoutClasses(types, field).boxed();
  }

  /** Gives a type the stored time unit, or precision and scale, where it declares none. */
  ItemType following(@Nullable Field source, ItemType type) {
    Field stored = source == null ? null : Layouts.decoded(source);
    if (stored != null && type.raw() == Instant.class && !stored.getChildren().isEmpty()) {
      // The instant of a time that is stored with its zone.
      return following(stored.getChildren().get(0), type);
    }
    ArrowType storedType = stored == null ? null : stored.getType();
    TimeUnit unit = storedType == null ? null : Ticks.unitOf(storedType);
    ColumnOptions options = type.options();
    if (unit != null && options.unit() == null && !unitIsSet) {
      options = options.withUnit(Ticks.chronoUnit(unit));
    } else if (storedType instanceof ArrowType.Decimal decimal
        && type.raw() == BigDecimal.class
        && options.precision() == 0
        && decimal.getScale() >= 0
        && decimal.getScale() <= decimal.getPrecision()) {
      options = options.withDecimal(decimal.getPrecision(), decimal.getScale());
    }
    return type.declaredWith(options, type.annotations());
  }

  private <T> Binding<T> cached(Object kind, Field field, Supplier<Binding<?>> maker) {
    return Casts.unchecked(stored.get(List.of(kind, field), maker));
  }
}
