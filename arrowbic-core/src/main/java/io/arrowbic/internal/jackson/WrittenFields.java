package io.arrowbic.internal.jackson;

import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import io.arrowbic.internal.failure.Failures;
import io.arrowbic.internal.jackson.JacksonVersion.Property;
import io.arrowbic.internal.reflect.AccessorNames;
import io.arrowbic.internal.reflect.ClassFields;
import io.arrowbic.internal.reflect.MemberAccess;
import io.arrowbic.internal.reflect.ParameterNames;
import io.arrowbic.internal.reflect.Reflection;
import io.arrowbic.internal.reflect.SampleObjects;
import io.arrowbic.internal.reflect.ShownValues;
import io.arrowbic.internal.util.Lazy;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a class that Jackson writes, and through what. No name is taken on trust: a getter
 * is tried on a sample object, and each object that is written is checked again.
 */
public final class WrittenFields {
  private final Class<?> type;
  private final List<Property> properties = new ArrayList<>();
  private final Map<Field, List<Property>> writers = new ConcurrentHashMap<>();
  private final Lazy<Optional<Object>> sample;
  private final Map<AccessibleObject, Optional<Object>> sampled = new ConcurrentHashMap<>();
  private final Map<Field, Optional<Object>> lacking = new ConcurrentHashMap<>();
  private final Map<Method, Boolean> taken = new ConcurrentHashMap<>();
  private @Nullable AccessibleObject value;
  private @Nullable String doubt;

  WrittenFields(AnnotatedClass annotated, JacksonVersion version) {
    this.type = annotated.getRawType();
    this.sample = new Lazy<>(() -> Optional.ofNullable(SampleObjects.of(type, 0, null)));
    try {
      JacksonVersion.Output output = version.output(type);
      doubt = SerializerDoubts.ofClass(type, annotated::getAnnotation, output.serializer());
      properties.addAll(output.properties());
      value =
          SerializerDoubts.writesText(output.serializer())
              ? Reflection.method(type, "toString")
              : output.value();
      Stream<? extends AccessibleObject> whole =
          SerializerDoubts.isOfModule(type, output.serializer())
              ? ClassFields.of(type).stream()
              : Stream.ofNullable(value);
      whole.forEach(source -> properties.add(Property.whole(source, source::getAnnotation, false)));
    } catch (IllegalArgumentException | IllegalStateException e) {
      doubt = "Jackson rejects its class: " + Failures.reason(e);
    }
  }

  List<Property> properties() {
    return properties;
  }

  /** Why no field of the class is known to be written as it is; null if there is no such reason. */
  public @Nullable String doubt() {
    return doubt;
  }

  /** The properties that give a field, with the one that is named after it first. */
  List<Property> writersOf(Field field) {
    return writers.computeIfAbsent(
        field,
        key ->
            properties.stream()
                .filter(property -> gives(property.source(), field))
                .sorted(Comparator.comparing(property -> !isNamedAfter(property.source(), field)))
                .toList());
  }

  List<AccessibleObject> sourcesOf(Field field) {
    return writersOf(field).stream().map(Property::source).toList();
  }

  boolean isAnyGetter(AccessibleObject source) {
    return properties.stream()
        .anyMatch(property -> property.name() == null && property.source().equals(source));
  }

  /** Whether the result of a field or a method is a text that stands for the whole object. */
  boolean isText(AccessibleObject source) {
    return source.equals(value);
  }

  boolean isNamedAfter(AccessibleObject source, Field field) {
    return field.equals(
        source instanceof Method method ? AccessorNames.fieldOf(method, type) : source);
  }

  /**
   * Where the sample cannot tell, the name decides, and the check of each item has the last word.
   */
  boolean gives(AccessibleObject source, Field field) {
    if (!(source instanceof Method getter)) {
      return source.equals(field);
    }
    boolean named = isNamedAfter(getter, field);
    if (!named && taken.computeIfAbsent(getter, this::givesItsNamesake)) {
      return false;
    }
    Object held = sample.get().map(new MemberAccess.OfField(field)::get).orElse(null);
    Object shown =
        held == null
            ? null
            : sampled
                .computeIfAbsent(
                    getter, key -> sample.get().flatMap(one -> SampleObjects.call(getter, one)))
                .orElse(null);
    if (held == null || shown == null) {
      return named;
    } else if (!ShownValues.shows(held, shown, isText(getter))) {
      return named && givesConstant(getter, field, shown);
    }
    // Another field may hold the same value, as any two flags do.
    Object without =
        named
            ? null
            : lacking
                .computeIfAbsent(
                    field, key -> Optional.ofNullable(SampleObjects.of(type, 0, field)))
                .orElse(null);
    return named
        || (without != null
            && !ShownValues.shows(shown, SampleObjects.call(getter, without).orElse(null), false));
  }

  /** Such a getter need not be tried with each other field. */
  private boolean givesItsNamesake(Method getter) {
    Field own = AccessorNames.fieldOf(getter, type);
    Object one = sample.get().orElse(null);
    return own != null
        && one != null
        && SampleObjects.call(getter, one)
            .filter(shown -> ShownValues.areAlike(new MemberAccess.OfField(own).get(one), shown))
            .isPresent();
  }

  /** The compiler puts the value of a constant field into its getter, where no sample reaches. */
  private boolean givesConstant(Method getter, Field field, Object shown) {
    Object other = SampleObjects.of(type, 1, null);
    if (!ParameterNames.mayBeConstant(field)
        || other == null
        || !SampleObjects.call(getter, other).equals(Optional.of(shown))) {
      return false;
    }
    return SampleObjects.plain(type)
        .map(made -> ShownValues.shows(MemberAccess.of(field).get(made), shown, false))
        .orElse(true);
  }

  /** Whether two accessors change fields that are left out, and no others. */
  boolean carries(Method getter, Method setter, Set<Field> leftOut) {
    Object before = SampleObjects.of(type, 1, null);
    Object after = SampleObjects.of(type, 1, null);
    Optional<Object> given =
        sample
            .get()
            .flatMap(one -> SampleObjects.call(getter, one))
            .filter(shown -> !ShownValues.pieces(shown).isEmpty())
            .or(() -> SampleObjects.argument(setter));
    if (before == null
        || after == null
        || given.isEmpty()
        || SampleObjects.call(setter, after, given.get()).isEmpty()) {
      // Jackson writes it, so it is no secret, and leaving it out might lose state.
      return true;
    }
    List<Field> changed =
        ClassFields.of(type).stream()
            .filter(
                field ->
                    !ShownValues.areAlike(
                        MemberAccess.of(field).get(before), MemberAccess.of(field).get(after)))
            .toList();
    return !changed.isEmpty() && leftOut.containsAll(changed);
  }
}
