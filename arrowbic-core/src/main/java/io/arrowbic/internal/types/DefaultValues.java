package io.arrowbic.internal.types;

import com.fasterxml.jackson.databind.JsonNode;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.binding.Conversions;
import io.arrowbic.internal.classes.ClassMembers;
import io.arrowbic.internal.classes.Member;
import io.arrowbic.internal.codec.json.JsonCodecs;
import io.arrowbic.internal.codec.json.JsonModel;
import io.arrowbic.internal.codec.json.JsonNodes;
import io.arrowbic.internal.codec.nested.Containers;
import io.arrowbic.internal.objects.ObjectCreator;
import io.arrowbic.internal.reflect.OptionalValues;
import io.arrowbic.internal.util.Boxes;
import io.arrowbic.internal.util.Printable;
import io.arrowbic.value.ItemType;
import java.lang.reflect.Array;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes the value that a declared default stands for, with no rounding or guessing. */
final class DefaultValues {
  private DefaultValues() {}

  /** From the value itself, its text, or for a container or a record its JSON. */
  static @Nullable Object of(Object declared, ItemType type, ClassMembers members) {
    Class<?> box = Boxes.box(type.raw());
    if (box.isInstance(declared)) {
      return declared;
    } else if (OptionalValues.empty(box) != null) {
      return optional(box, of(declared, OptionalValues.element(type), members));
    }
    if (!(declared instanceof String text)) {
      return Conversions.convert(declared, type);
    }
    try {
      return Conversions.canParse(box)
          ? Conversions.parse(text, box)
          : fromJson(JsonNodes.parse(text), type, members);
    } catch (MappingException e) {
      throw new MappingException(
          "the default " + Printable.value(text) + " is not a " + type,
          "Mend it, or give the value itself with column(...) and withDefault on the builder.",
          e);
    }
  }

  private static @Nullable Object optional(Class<?> type, @Nullable Object value) {
    return value == null ? OptionalValues.empty(type) : OptionalValues.wrap(type, value);
  }

  private static @Nullable Object fromJson(JsonNode json, ItemType type, ClassMembers members) {
    Class<?> raw = type.raw();
    if (OptionalValues.empty(raw) != null) {
      return optional(raw, fromJson(json, OptionalValues.element(type), members));
    } else if (raw == Object.class) {
      return json.isMissingNode() ? null : JsonCodecs.parse(json.toString(), JsonModel.OPEN);
    } else if (raw.isInstance(json)) {
      return json;
    } else if ((json.isNull() || json.isMissingNode()) && !raw.isPrimitive()) {
      return null;
    } else if (json.isArray() && raw.isArray()) {
      Object array = Array.newInstance(raw.getComponentType(), json.size());
      for (int i = 0; i < json.size(); i++) {
        Array.set(array, i, fromJson(json.get(i), type.argument(0), members));
      }
      return array;
    } else if (json.isArray() && Iterable.class.isAssignableFrom(raw) && Containers.canMake(raw)) {
      ItemType element = type.as(Iterable.class).argument(0);
      Collection<@Nullable Object> all =
          Containers.collections(raw, element.raw()).apply(json.size());
      json.forEach(value -> all.add(fromJson(value, element, members)));
      return all;
    } else if (json.isObject() && Map.class.isAssignableFrom(raw) && Containers.canMake(raw)) {
      ItemType map = type.as(Map.class);
      Map<Object, @Nullable Object> all =
          Containers.maps(raw, map.argument(0).raw()).apply(json.size());
      json.properties()
          .forEach(
              entry ->
                  all.put(
                      Conversions.parse(entry.getKey(), map.argument(0).raw()),
                      fromJson(entry.getValue(), map.argument(1), members)));
      return all;
    } else if (json.isObject() && raw.isRecord()) {
      List<Member> components = members.of(type);
      if (components.stream().filter(member -> json.has(member.name())).count() == json.size()) {
        return ObjectCreator.of(raw, components, components, members)
            .call(
                components.stream()
                    .map(member -> fromJson(json.path(member.name()), member.type(), members))
                    .toArray());
      }
    }
    return Conversions.convert(json, type);
  }
}
