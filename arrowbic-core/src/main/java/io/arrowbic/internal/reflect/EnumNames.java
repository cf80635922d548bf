package io.arrowbic.internal.reflect;

import java.util.LinkedHashMap;
import java.util.Map;

/** The stored names of enum constants, which differ from Java's where a name was made legal. */
public final class EnumNames {
  private EnumNames() {}

  @SuppressWarnings("EnumOrdinal") // The class was made from the list, in its order.
  public static String of(Enum<?> constant) {
    Blueprint blueprint = Blueprint.of(constant.getDeclaringClass());
    return blueprint == null ? constant.name() : blueprint.names().get(constant.ordinal());
  }

  /** The constants of an enum by stored name, in declared order. */
  public static Map<String, Enum<?>> constants(Class<?> type) {
    Map<String, Enum<?>> constants = new LinkedHashMap<>();
    for (Object constant : type.getEnumConstants()) {
      constants.put(of((Enum<?>) constant), (Enum<?>) constant);
    }
    return constants;
  }
}
