package io.arrowbic.internal.objects;

import static java.util.Objects.requireNonNull;

import io.arrowbic.error.MappingException;
import io.arrowbic.internal.classes.ClassMembers;
import io.arrowbic.internal.classes.Member;
import io.arrowbic.internal.classes.UnclearFields;
import io.arrowbic.internal.jackson.JacksonRule;
import io.arrowbic.internal.reflect.MemberAccess;
import io.arrowbic.internal.reflect.Reflection;
import io.arrowbic.internal.reflect.SampleObjects;
import io.arrowbic.internal.reflect.ShownValues;
import io.arrowbic.value.ItemType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Refuses an object whose getter holds back from Jackson some of what a stored field has. */
final class GetterCheck {
  private GetterCheck() {}

  /** For each field that is stored because a getter seems to give it, the check that it does. */
  static List<WriteCheck.Comparison> checks(ItemType owner, ClassMembers members) {
    Map<Field, List<JacksonRule.Getter>> getters = new LinkedHashMap<>();
    for (Member member : members.stored(owner)) {
      Field field = member.access().field();
      List<JacksonRule.Getter> own =
          field == null ? List.of() : members.verdict(owner, field).getters();
      if (!own.isEmpty()) {
        getters.put(field, own);
      }
    }
    List<WriteCheck.Comparison> checks = new ArrayList<>();
    getters.forEach(
        (field, own) -> {
          MemberAccess access = MemberAccess.of(field);
          BiConsumer<Object, Object> whole =
              (item, copy) -> {
                if (!isShown(item, access, own)) {
                  throw UnclearFields.refusal(
                      getters.entrySet().stream()
                          .filter(
                              other ->
                                  !isShown(item, MemberAccess.of(other.getKey()), other.getValue()))
                          .map(
                              other ->
                                  UnclearFields.describe(other.getKey(), JacksonRule.OTHER_VALUE))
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
      if (field.get(item) == null) {
        return true;
      }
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
