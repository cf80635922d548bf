package io.arrowbic.internal.jackson;

import io.arrowbic.internal.jackson.JacksonVersion.Annotations;
import io.arrowbic.internal.jackson.JacksonVersion.Property;
import io.arrowbic.internal.reflect.ClassFields;
import io.arrowbic.internal.reflect.Implementations;
import io.arrowbic.internal.reflect.MemberAccess;
import io.arrowbic.value.ItemType;
import java.lang.annotation.Annotation;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The rule for a class that uses Jackson: a field is stored if Jackson writes it as it is, left out
 * if it is marked so, and otherwise unclear until the user declares it.
 */
public record JacksonRule(
    Class<?> type, JacksonProperties annotations, WrittenFields written, JacksonVersion version) {
  public static final String OTHER_VALUE = "its getter gives something else";

  /**
   * What becomes of a field.
   *
   * @param doubt why it is unclear, if it is
   * @param getters those of which one must give the field's value, for each object; maybe none
   */
  public record Verdict(boolean leftOut, @Nullable String doubt, List<Getter> getters) {
    public static final Verdict STORED = new Verdict(false, null, List.of());
    public static final Verdict LEFT_OUT = new Verdict(true, null, List.of());

    public static Verdict unclear(String doubt) {
      return new Verdict(false, doubt, List.of());
    }
  }

  /** A method that Jackson calls, and whether it writes only the text of the result. */
  public record Getter(AccessibleObject source, boolean asText) {}

  /** Whether the field that holds an object leaves one of its fields out. */
  public boolean isLeftOutBy(ItemType holder, Field field) {
    List<Property> writers = written.writersOf(field);
    return writers.isEmpty()
        ? HolderMarks.leavesOutAny(holder)
            && HolderMarks.leavesOut(holder, annotations.isCalled(field))
        : writers.stream().allMatch(writer -> isLeftOutBy(holder, writer));
  }

  private static boolean isLeftOutBy(ItemType holder, Property property) {
    return property.name() != null
        && HolderMarks.leavesOut(holder, name -> name.equals(property.name()));
  }

  /** The field's type has the annotations that it hands down. */
  public Verdict of(ItemType holder, Field field, ItemType held) {
    if (annotations.holdsTypeId(field) && written.doubt() == null) {
      return Verdict.STORED;
    } else if (annotations.isMarkedIndirectly(field)) {
      return Verdict.LEFT_OUT;
    }
    String doubt = written.doubt();
    List<Getter> getters = new ArrayList<>();
    for (Property writer : written.writersOf(field)) {
      Annotations merged = merged(writer, field);
      String own =
          written.doubt() != null
              ? doubt
              : dependsOnVersion(holder, field, writer)
                  ? "some versions of Jackson leave it out"
                  : SerializerDoubts.ofProperty(type, writer, merged, held, version);
      boolean asText = SerializerDoubts.isWrittenAsText(type, merged, held);
      if (own != null || isLeftOutBy(holder, writer)) {
        doubt = doubt == null ? own : doubt;
      } else if (writer.source().equals(field) && !asText) {
        return Verdict.STORED;
      } else {
        getters.add(new Getter(writer.source(), asText || written.isText(writer.source())));
      }
    }
    if (!getters.isEmpty()
        && !(getters.stream().allMatch(Getter::asText) && annotations.isMarked(field))) {
      return new Verdict(false, null, getters);
    }
    List<Property> others =
        written.writersOf(field).isEmpty()
            ? written.properties().stream()
                .filter(other -> written.isNamedAfter(other.source(), field))
                .toList()
            : List.of();
    // What Jackson writes in another form, and reads back, is state that a mark does not disown.
    if (annotations.isMarked(field)
        && others.stream().noneMatch(other -> accessors(other) != null)) {
      return Verdict.LEFT_OUT;
    } else if (doubt != null || !others.isEmpty()) {
      return Verdict.unclear(doubt != null ? doubt : OTHER_VALUE);
    }
    // No JSON is made of a generated class that is not set up for it, so nothing is held back.
    return (Implementations.isImmutables(type) && !annotations.hasJsonSerialize())
            || (written.properties().isEmpty() && Implementations.publicType(type).isPresent())
        ? Verdict.STORED
        : Verdict.unclear("Jackson sees no getter that gives it");
  }

  /** They differ on whether a list of names counts for an any-getter, or for a renamed field. */
  private boolean dependsOnVersion(ItemType holder, Field field, Property writer) {
    return writer.name() == null
        ? HolderMarks.leavesOutAny(holder)
        : annotations.isIgnoredAs(field.getName());
  }

  /** Kotlin puts annotations on the parameter, which only Jackson's module for it links. */
  private Annotations merged(Property writer, Field field) {
    return new Annotations() {
      @Override
      public <A extends Annotation> @Nullable A get(Class<A> annotation) {
        A own = writer.annotations().get(annotation);
        return own != null || !written.isNamedAfter(writer.source(), field)
            ? own
            : annotations.annotation(field, annotation);
      }
    };
  }

  private MemberAccess.@Nullable OfMethods accessors(Property property) {
    Method setter =
        property.source() instanceof Method getter
            ? annotations.setter(getter, property.name())
            : null;
    return setter == null ? null : new MemberAccess.OfMethods((Method) property.source(), setter);
  }

  /** The properties, by their names in JSON, in whose form fields that are left out are written. */
  public Map<String, MemberAccess.OfMethods> carrying(ItemType holder, Set<Field> leftOut) {
    Map<String, MemberAccess.OfMethods> found = new TreeMap<>();
    for (Property property : written.properties()) {
      MemberAccess.OfMethods pair = accessors(property);
      if (pair != null
          && property.name() != null
          && written.doubt() == null
          && !isLeftOutBy(holder, property)
          && ClassFields.of(type).stream()
              .noneMatch(
                  field ->
                      written.isNamedAfter(pair.read(), field)
                          || written.sourcesOf(field).contains(pair.read()))
          && SerializerDoubts.ofProperty(
                  type,
                  property,
                  property.annotations(),
                  ItemType.of(pair.read().getGenericReturnType()),
                  version)
              == null
          && written.carries(pair.read(), pair.write(), leftOut)) {
        found.put(property.name(), pair);
      }
    }
    return found;
  }
}
