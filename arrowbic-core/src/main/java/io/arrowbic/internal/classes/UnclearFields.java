package io.arrowbic.internal.classes;

import static java.util.Objects.requireNonNull;

import io.arrowbic.error.MappingException;
import io.arrowbic.value.ItemType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Refuses the fields that Jackson does not write as they are, until the user declares them. */
public final class UnclearFields {
  private UnclearFields() {}

  /** One refusal for all fields, each of which is given with its class and its reason. */
  public static MappingException refusal(Collection<String> fields) {
    return new MappingException(
        "Jackson does not write "
            + (fields.size() == 1
                ? "this field as it is, so it"
                : "these fields as they are, so they")
            + " may hold a secret: "
            + String.join("; ", fields),
        "To leave a field out, declare @Column(ignore = true). To store it in clear, declare a bare @Column, or one that has a name. On the builder, these are column(type, field, c -> c.ignore()) and column(type, field, c -> c).");
  }

  static String describe(Field field, String doubt) {
    return ClassModel.publicClass(field.getDeclaringClass()).getSimpleName()
        + "."
        + field.getName()
        + " ("
        + doubt
        + ")";
  }

  /**
   * For each field that is stored on the word of a getter, the check that an object bears it out.
   */
  static List<WriteCheck.Comparison> checks(ItemType owner, ClassMembers members) {
    Map<Field, List<JacksonRule.Getter>> getters = new LinkedHashMap<>();
    for (Member member : members.stored(owner)) {
      Field field = member.access().field();
      if (field != null && !members.verdict(owner, field).getters().isEmpty()) {
        getters.put(field, members.verdict(owner, field).getters());
      }
    }
    List<WriteCheck.Comparison> checks = new ArrayList<>();
    getters.forEach(
        (field, own) -> {
          MemberAccess access = MemberAccess.of(field);
          BiConsumer<Object, Object> whole =
              (item, copy) -> {
                if (!isShown(item, access, own)) {
                  throw refusal(
                      getters.keySet().stream()
                          .filter(
                              other ->
                                  !isShown(
                                      item,
                                      MemberAccess.of(other),
                                      requireNonNull(getters.get(other))))
                          .map(other -> describe(other, JacksonRule.OTHER_VALUE))
                          .toList());
                }
              };
          checks.add(
              own.get(0).source() instanceof Method getter && !own.get(0).asText()
                  ? Handles.unlessAgreed(Reflection.handle(getter), access.getter(), whole)
                  : Handles.always(whole));
        });
    return checks;
  }

  private static boolean isShown(
      Object item, MemberAccess field, List<JacksonRule.Getter> getters) {
    try {
      for (JacksonRule.Getter getter : getters) {
        Object shown =
            getter.source() instanceof Method method
                ? SampleObjects.call(method, item).orElse(null)
                : field.get(item);
        if (ShownValues.shows(field.get(item), shown, getter.asText())) {
          return true;
        }
      }
      return false;
    } catch (RuntimeException e) {
      throw MappingException.within("." + requireNonNull(field.field()).getName(), e);
    }
  }
}
