package io.arrowbic.internal.mapping;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.arrowbic.annotation.ColumnOptions;
import io.arrowbic.codec.Codec;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.binding.Binding;
import io.arrowbic.internal.codec.json.WideRow;
import io.arrowbic.internal.codec.nested.PairMap;
import io.arrowbic.internal.column.field.Extensions;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.column.field.Layouts;
import io.arrowbic.internal.column.layout.ItemLayout;
import io.arrowbic.internal.column.layout.RecordFields;
import io.arrowbic.internal.reflect.Blueprint;
import io.arrowbic.internal.reflect.Reflection;
import io.arrowbic.internal.util.Json;
import io.arrowbic.internal.util.Unchecked;
import io.arrowbic.registry.ArrowbicType;
import io.arrowbic.registry.BindContext;
import io.arrowbic.value.ItemType;
import io.arrowbic.value.Tensor;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.arrow.vector.PeriodDuration;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.jspecify.annotations.Nullable;

/**
 * Binds one Java type at one place in an item: finds its ArrowbicType, and is that one's context.
 */
final class TypeResolver implements BindContext {
  static final int MAX_DEPTH = 400;
  private static final int MAX_REPEATS = 32;

  /**
   * What all places in one item share.
   *
   * @param precedents what the items were read from, if they were
   * @param printing whether values are read as their JSON forms
   */
  record Scope(TypeTable types, BindTrace trace, Precedents precedents, boolean printing) {}

  /** What the value at a place is to its parent's. */
  private enum Link {
    /** Another value, inside it. */
    PART,
    /** The same, in the same column. */
    STORAGE,
    /** The same, in a child column, as a variant is. */
    NARROWED,
    /** A node of its tree. */
    NODE
  }

  private final Scope scope;
  private final Link link;
  private final @Nullable TreeBinder tree;
  private final Set<Declared> used = EnumSet.noneOf(Declared.class);
  private boolean declaring;
  private final @Nullable TypeResolver parent;
  private final int depth;
  private final List<String> path;
  private final String name;
  private final ItemType type;
  private final boolean regenerated;
  private @Nullable ArrowbicType owner;
  private @Nullable Field labelled;
  private @Nullable Field stored;

  private TypeResolver(
      Scope scope,
      @Nullable TypeResolver parent,
      Link link,
      @Nullable TreeBinder tree,
      List<String> path,
      String name,
      ItemType type,
      boolean regenerated) {
    this.scope = scope;
    this.link = link;
    this.tree = tree;
    this.parent = parent;
    this.depth = parent == null ? 0 : parent.depth + 1;
    this.path = path;
    this.name = name;
    this.type = scope.precedents.following(scope.precedents.at(path), type);
    this.regenerated = Blueprint.of(type.raw()) != null || (regenerated && isOurs(type.raw()));
  }

  static TypeResolver root(Scope scope, ItemType type, boolean regenerated) {
    return new TypeResolver(
        scope, null, Link.PART, null, List.of(), ItemLayout.DEFAULT_NAME, type, regenerated);
  }

  /** Whether a class is one that regeneration picks of its own accord. */
  private static boolean isOurs(Class<?> raw) {
    return Reflection.isPlatform(raw)
        || List.of(Tensor.class, WideRow.class, PairMap.class, JsonNode.class, PeriodDuration.class)
            .contains(raw);
  }

  /** The type that made the codec, unless the stored Field left it no say. */
  @Nullable ArrowbicType owner() {
    return owner;
  }

  <T> Codec<T> resolve(@Nullable Field given) {
    if (depth > MAX_DEPTH) {
      throw BindFailures.recursive(type);
    }
    Blueprint blueprint = Blueprint.of(type.raw());
    Field field =
        given == null && blueprint != null ? Fields.withName(blueprint.written(), name) : given;
    if (field == null) {
      return Unchecked.cast(declare());
    }
    Fields.requireReadable(field);
    // A part of a tree cannot be read as its class without the rest.
    if (tree == null) {
      scope.trace.targets.putIfAbsent(field, new BindTrace.Target(type, regenerated));
    }
    scope.trace.sources.putIfAbsent(path, field);
    Field values = Layouts.decoded(field);
    Codec<Object> codec =
        switch (values.getType().getTypeID()) {
          case Null ->
              PhysicalForms.allNull(values, root(scope, type, regenerated).declare().empty());
          case Union ->
              PhysicalForms.union(
                  values,
                  type,
                  (member, child) -> next(Link.STORAGE, path, name, member).resolve(child));
          default -> read(values);
        };
    boolean checked = isRequired(codec) && Layouts.takesNull(field);
    codec = PhysicalForms.adapt(codec, field, type.raw().isPrimitive());
    return Unchecked.cast(checked ? codec.withoutNull() : codec);
  }

  private boolean isRequired(Codec<Object> codec) {
    return type.required() && codec.empty() == null && type.raw() != Void.class;
  }

  private Codec<Object> declare() {
    declaring = true;
    // Such as Nest<T> with a Nest<List<T>>, whose type is another at each level.
    if (TreeType.canBeNode(type)
        && above().filter(place -> place.declaring && place.type.raw() == type.raw()).count()
            > MAX_REPEATS) {
      throw BindFailures.recursive(type);
    }
    Codec<Object> codec = mayBeNode() ? TreeSearch.declare(this) : declareWhole();
    if (parent != null) {
      parent.used.addAll(
          Declared.inherited(used, type, parent.type, scope.precedents.sources().isEmpty()));
    }
    Field field =
        Fields.withNullable(
            Fields.withName(codec.field(), name), !type.raw().isPrimitive() && !isRequired(codec));
    return PhysicalForms.adapt(codec, field, type.raw().isPrimitive());
  }

  /** The type in its own storage, as if it did not hold itself. */
  Codec<Object> declareWhole() {
    ArrowbicType chosen = candidates().get(0);
    if (scope.types.isBuiltIn(chosen) && !type.options().json()) {
      boolean byFields = chosen.extensionName().equals(RecordFields.EXTENSION);
      scope.trace.unclear.addAll(scope.types.classes().unclearFields(type, byFields));
    }
    Codec<Object> codec;
    try {
      codec = bind(chosen);
    } catch (MappingException failure) {
      throw isLibraryClass() && !failure.path().isEmpty()
          ? BindFailures.opaque(type, failure)
          : failure;
    }
    Field field = codec.field();
    // A custom type is given the options, and may do anything with them.
    used.addAll(
        scope.types.isBuiltIn(chosen)
            ? Declared.usedBy(type, field)
            : EnumSet.allOf(Declared.class));
    if (chosen.isExtension()) {
      field = Fields.withNullable(Fields.withName(field, name), !type.raw().isPrimitive());
      ObjectNode metadata =
          Extensions.commonMetadata(chosen.extensionName(), type.raw().getSimpleName());
      chosen.describe(type, field, metadata);
      field = Extensions.wrap(field, chosen.extensionName(), metadata);
    }
    return codec.withField(field);
  }

  private boolean isRecord() {
    return owner != null && owner.extensionName().equals(RecordFields.EXTENSION);
  }

  private boolean isLibraryClass() {
    return isRecord()
        && !type.raw().isRecord()
        && type.arguments().stream().allMatch(argument -> Reflection.isPlatform(argument.raw()))
        && Stream.ofNullable(holder())
            .anyMatch(holder -> BindFailures.isLibrary(type.raw(), holder));
  }

  /** The nearest class that holds this place in a field. */
  private @Nullable Class<?> holder() {
    return above()
        .filter(TypeResolver::isRecord)
        .findFirst()
        .map(place -> place.type.raw())
        .orElse(null);
  }

  Stream<TypeResolver> above() {
    return Stream.iterate(parent, Objects::nonNull, place -> place.parent);
  }

  /** The places above that hold this very value. */
  private Stream<TypeResolver> sameValue() {
    return parent != null && (link == Link.STORAGE || link == Link.NARROWED)
        ? Stream.concat(Stream.of(parent), parent.sameValue())
        : Stream.empty();
  }

  /** Whether the value here becomes a node of its own, should its type hold itself. */
  boolean mayBeNode() {
    return declaring
        && link != Link.NARROWED
        && link != Link.NODE
        && TreeType.canBeNode(type)
        && !type.options().json()
        && sameValue().noneMatch(place -> place.type.raw() == type.raw());
  }

  /** Whether the value here is an element of a set or a key of a map that is not sorted. */
  boolean isHashed() {
    if (parent == null || link != Link.PART) {
      return parent != null && link != Link.NODE && parent.isHashed();
    }
    Class<?> holder = parent.type.raw();
    return Map.class.isAssignableFrom(holder)
        ? name.equals("key") && !SortedMap.class.isAssignableFrom(holder)
        : Set.class.isAssignableFrom(holder) && !SortedSet.class.isAssignableFrom(holder);
  }

  /** Whether the value here is hashed, or one that holds it within the same node. */
  boolean isInsideHashed() {
    return isHashed() || (parent != null && link != Link.NODE && parent.isInsideHashed());
  }

  ItemType type() {
    return type;
  }

  /** Gives the place to one of the two types of a tree, which are chosen by no class. */
  void assign(String extension) {
    owner = scope.types.named(extension);
    // What is declared for a generic node has been checked at the root.
    used.addAll(
        type.arguments().isEmpty() || extension.equals(TreeType.NAME)
            ? Set.of()
            : EnumSet.allOf(Declared.class));
  }

  /** The nearest tree around this place. */
  @Nullable TreeBinder tree() {
    return tree;
  }

  /**
   * Binds a kind of node. The first has the path of the whole, as if the type were not recursive.
   */
  Codec<Object> node(
      TreeBinder binder, ItemType kind, int slot, String column, @Nullable Field field) {
    List<String> at = slot == 0 ? path : then("node " + kind);
    try {
      return new TypeResolver(scope, this, Link.NODE, binder, at, column, kind, regenerated)
          .resolve(field);
    } catch (MappingException e) {
      throw MappingException.within(slot == 0 ? "" : "[" + kind + "]", e);
    }
  }

  /** Whether the values here were read from the plain struct of one variant. */
  private boolean wasStoredAlone(ItemType variant) {
    Field source = precedent();
    return source != null
        && RecordFields.isRecord(source)
        && Extensions.className(Extensions.metadata(source)).equals(variant.raw().getSimpleName());
  }

  private List<String> then(String step) {
    return Stream.concat(path.stream(), Stream.of(step)).toList();
  }

  private Codec<Object> read(Field field) {
    labelled = field;
    stored = field;
    // The type that wrote a column knows it best. A custom one that cannot serve gives way to its
    // storage; a built-in name stays, since it may tell another type what the values mean.
    while (!Fields.extensionName(stored).isEmpty()) {
      ArrowbicType named = scope.types.named(stored);
      if (named != null && named.reads(type) && !isActive(named)) {
        return inJsonForm(named, bind(named));
      } else if (named != null && scope.types.isBuiltIn(named)) {
        break;
      } else if (named != null && !scope.types.isBuiltIn(candidates().get(0)) && !regenerated) {
        // Two custom types may share a storage and mean different things by it.
        throw mismatch();
      }
      stored = Extensions.unwrap(stored);
    }
    List<ArrowbicType> candidates = candidates();
    try {
      return bind(candidates.get(0));
    } catch (MappingException failure) {
      Field whole =
          BareTrees.mayBeOne(field, type) && failure.path().isEmpty()
              ? BareTrees.labelled(field, root(scope, type, regenerated).declare().field())
              : null;
      if (whole != null) {
        return read(whole);
      }
      // A custom form of a JDK class must not keep other writers' files from being read.
      if (scope.types.isBuiltIn(candidates.get(0)) || !isOurs(type.raw())) {
        throw failure;
      }
      return bind(
          candidates.stream()
              .filter(scope.types::isBuiltIn)
              .findFirst()
              .orElseThrow(() -> failure));
    }
  }

  private Codec<Object> bind(ArrowbicType chosen) {
    owner = chosen;
    scope.trace.hasCustomParent |=
        stored != null && !stored.getChildren().isEmpty() && !scope.types.isBuiltIn(chosen);
    return Unchecked.cast(chosen.bind(type, this));
  }

  /** A type that prints in its own way is given the real values of its storage. */
  private Codec<Object> inJsonForm(ArrowbicType named, Codec<Object> codec) {
    Function<?, ?> form = scope.printing ? named.jsonForm() : null;
    for (TypeResolver above = parent; form != null && above != null; above = above.parent) {
      form = above.owner != null && above.owner.jsonForm() != null ? null : form;
    }
    return form == null
        ? codec
        : codec.map(value -> value, Unchecked.<Function<Object, Object>>cast(form));
  }

  /** The types that support this one, less those that are binding it further up. */
  private List<ArrowbicType> candidates() {
    List<ArrowbicType> supporting =
        scope.types.all().stream()
            .filter(
                candidate ->
                    (!regenerated || scope.types.isBuiltIn(candidate)) && candidate.supports(type))
            .toList();
    List<ArrowbicType> free =
        supporting.stream().filter(candidate -> !isActive(candidate)).toList();
    if (free.isEmpty()) {
      throw supporting.isEmpty()
          ? BindFailures.unsupported(type, holder())
          : BindFailures.recursive(type);
    }
    return free;
  }

  private boolean isActive(ArrowbicType candidate) {
    return sameValue()
        .anyMatch(
            above ->
                candidate.equals(above.owner)
                    && (above.type.equals(type)
                        || (above.type.required() && above.type.boxed().equals(type))));
  }

  private TypeResolver next(Link link, List<String> path, String name, ItemType type) {
    return new TypeResolver(scope, this, link, tree, path, name, type, regenerated);
  }

  @Override
  public @Nullable Field stored() {
    return stored;
  }

  @Override
  public @Nullable Field precedent() {
    return scope.precedents.at(path);
  }

  @Override
  public JsonNode metadata() {
    return Json.metadata(stored == null ? "" : Fields.extensionMetadata(stored));
  }

  @Override
  public Field field(ArrowType arrowType, List<Field> children) {
    return stored != null ? stored : new Field(name, FieldType.nullable(arrowType), children);
  }

  @Override
  public <S> Codec<S> storage(ItemType other) {
    boolean own =
        stored != null
            && Fields.extensionName(stored).equals(requireNonNull(owner).extensionName());
    ItemType inheriting =
        other.options().equals(ColumnOptions.NONE)
            ? other.declaredWith(type.options(), type.annotations())
            : other;
    return next(Link.STORAGE, path, name, inheriting.boxed())
        .resolve(own ? Extensions.unwrap(requireNonNull(stored)) : labelled);
  }

  @Override
  public <C> Codec<C> child(String step, String name, ItemType type, @Nullable Field stored) {
    // Only a record, or a container, holds another object of its own class.
    boolean narrowed =
        !isRecord()
            && this.type.raw().isAssignableFrom(type.raw())
            && (TreeType.canBeNode(this.type)
                || !scope.types.isBuiltIn(requireNonNull(owner))
                || scope.types.classes().hierarchies().isHierarchy(this.type.raw()));
    try {
      List<String> at = narrowed && stored == null && wasStoredAlone(type) ? path : then(name);
      return next(narrowed ? Link.NARROWED : Link.PART, at, name, type).resolve(stored);
    } catch (TreeSearch.Recursion recursion) {
      throw recursion;
    } catch (RuntimeException e) {
      throw MappingException.within(step, e);
    }
  }

  @Override
  public void ignore(Field child) {
    // One kind of node may be read as several classes, each with other fields.
    if (tree == null) {
      scope.trace.ignored.add(child);
    }
  }

  @Override
  public void supply(String name, @Nullable Object value) {
    scope.trace.supplied.put(then(name), new Binding.Supplied(value));
  }

  @Override
  public MappingException mismatch() {
    return BindFailures.mismatch(type, requireNonNull(labelled));
  }
}
