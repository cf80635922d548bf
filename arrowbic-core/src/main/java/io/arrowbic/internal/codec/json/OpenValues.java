package io.arrowbic.internal.codec.json;

import io.arrowbic.error.MappingException;
import io.arrowbic.internal.codec.nested.ContainerCheck;
import io.arrowbic.internal.util.Printable;
import io.arrowbic.internal.util.Unchecked;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** JSON as the plain values that a field of type {@code Object} may hold. */
final class OpenValues implements JsonModel<Object> {
  @Override
  public Object open(Object value) {
    if (value instanceof String || value instanceof Boolean || value instanceof Number) {
      return value;
    } else if (value instanceof HashMap
        || (!(value instanceof ArrayList) && value instanceof Map)) {
      ContainerCheck.check(Map.class, (Map<?, ?>) value);
      return new Members(true, ((Map<?, ?>) value).entrySet().iterator());
    } else if (value instanceof List<?> list) {
      ContainerCheck.check(List.class, list);
      return new Members(false, list.iterator());
    }
    throw notJson(value);
  }

  static MappingException notJson(Object value) {
    return new MappingException(
        "the "
            + value.getClass().getSimpleName()
            + " "
            + Printable.value(value)
            + " is no value of JSON, and would not come back equal from a field of an open type",
        "Give a string, a boolean, a finite number, a List or a Map, or declare the field's type: a class, a sealed type or one with subtypes(...). For a generic item, pass a TypeRef.");
  }

  @Override
  public @Nullable Object leaf(@Nullable Object value) {
    return value;
  }

  @Override
  public Object object() {
    return new LinkedHashMap<>();
  }

  @Override
  public void put(Object object, String name, @Nullable Object member) {
    Unchecked.<LinkedHashMap<String, @Nullable Object>>cast(object).put(name, member);
  }

  @Override
  public Object array() {
    return new ArrayList<>();
  }

  @Override
  public void add(Object array, @Nullable Object element) {
    Unchecked.<ArrayList<@Nullable Object>>cast(array).add(element);
  }
}
