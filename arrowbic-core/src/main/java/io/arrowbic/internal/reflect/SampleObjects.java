package io.arrowbic.internal.reflect;

import io.arrowbic.error.MappingException;
import io.arrowbic.internal.util.Boxes;
import io.arrowbic.value.ItemType;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Currency;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes objects whose fields hold made-up values, to try a class's methods on. */
public final class SampleObjects {
  private final Class<?> root;
  private final int variant;
  private int count;

  private SampleObjects(Class<?> root, int variant) {
    this.root = root;
    this.variant = variant;
  }

  /**
   * Null if none can be made, as of a record that refuses the values. A field is null too where no
   * value of its type can be made.
   *
   * @param variant 0 or 1, whose samples differ in every field
   * @param empty a field to leave null or zero
   */
  public static @Nullable Object of(Class<?> type, int variant, @Nullable Field empty) {
    return new SampleObjects(type, variant).object(ItemType.of(type), empty, 0);
  }

  /** A value for the parameter of a setter, if one can be made. */
  public static Optional<Object> argument(Method setter) {
    return Optional.ofNullable(
        new SampleObjects(setter.getDeclaringClass(), 0)
            .value(ItemType.of(setter.getGenericParameterTypes()[0]), 1));
  }

  /** What the constructor with no parameters makes, if there is one. */
  public static Optional<Object> plain(Class<?> type) {
    try {
      return Optional.of(Reflection.open(type.getDeclaredConstructor()).newInstance());
    } catch (ReflectiveOperationException none) {
      // There is no such constructor, or it fails. Either way the class has no plain object.
      return Optional.empty();
    }
  }

  /** Empty if the method fails. For a null it gives an empty list, which has as little in it. */
  public static Optional<Object> call(Method method, Object target, Object... arguments) {
    try {
      Object result = Reflection.open(method).invoke(target, arguments);
      return Optional.of(result == null ? List.of() : result);
    } catch (ReflectiveOperationException refused) {
      // The values are made up, so a method may well refuse them.
      return Optional.empty();
    }
  }

  private @Nullable Object object(ItemType type, @Nullable Field empty, int depth) {
    if (ClassFields.isNative(type.raw())) {
      return null;
    }
    List<Field> fields =
        type.raw().isRecord()
            ? ClassFields.of(type.raw())
            : ClassFields.instanceFields(type.raw()).toList();
    @Nullable Object[] values = new Object[fields.size()];
    for (int i = 0; i < values.length; i++) {
      Field field = fields.get(i);
      Object value =
          value(type.as(field.getDeclaringClass()).resolve(field.getGenericType()), depth + 1);
      values[i] = value == null || field.equals(empty) ? Boxes.zero(field.getType()) : value;
    }
    try {
      if (type.raw().isRecord()) {
        return Reflection.open(ClassFields.canonicalOf(type.raw())).newInstance(values);
      }
      Object made = Reflection.blank(type.raw());
      for (int i = 0; i < values.length; i++) {
        Reflection.open(fields.get(i)).set(made, values[i]);
      }
      return made;
    } catch (ReflectiveOperationException | MappingException | LinkageError refused) {
      // A sample is only evidence. The class's real objects are checked when they are written.
      return null;
    }
  }

  private @Nullable Object value(ItemType type, int depth) {
    Class<?> raw = Boxes.box(type.raw());
    int number = 70_001 + 2 * count++ + variant;
    if (raw.isAssignableFrom(String.class)) {
      // A mask may look for digits, or for an address.
      return "sample" + number + "0123456789012@example.org";
    } else if (raw.isEnum()) {
      Object[] constants = raw.getEnumConstants();
      return constants.length == 0 ? null : constants[variant % constants.length];
    } else if (raw.isArray()) {
      Object array = Array.newInstance(raw.getComponentType(), 1);
      Array.set(array, 0, value(type.argument(0), depth));
      return array;
    } else if (ClassFields.isPlainObject(raw)) {
      // A library's class may do anything with values that it has not checked.
      return depth == 1 && (Reflection.haveSameMakers(raw, root) || ClassFields.isWrapper(raw))
          ? object(type, null, depth)
          : null;
    }
    if (type.arguments().isEmpty()) {
      return leaf(raw, number);
    }
    List<Object> parts =
        type.arguments().stream().map(part -> value(part, depth)).filter(Objects::nonNull).toList();
    if (parts.size() < type.arguments().size()) {
      return null;
    }
    // Unlike a HashSet, these do not ask a made-up object for its hash.
    Object first = parts.get(0);
    return (parts.size() == 1
            ? Stream.<Object>of(
                new ArrayList<>(parts), Collections.singleton(first), Optional.of(first))
            : Stream.<Object>of(Collections.singletonMap(first, parts.get(1))))
        .filter(raw::isInstance)
        .findFirst()
        .orElse(null);
  }

  private @Nullable Object leaf(Class<?> type, int number) {
    Instant time = Instant.ofEpochSecond(number * 10_000L);
    return switch (Reflection.isPlatform(type) ? type.getSimpleName() : "") {
      case "Boolean" -> variant == 0;
      case "Byte" -> (byte) number;
      case "Short" -> (short) number;
      case "Character" -> (char) ('a' + number % 26);
      case "Integer", "Number" -> number;
      case "Long" -> (long) number;
      case "Float" -> (float) number;
      case "Double" -> (double) number;
      case "BigDecimal" -> BigDecimal.valueOf(number, 2);
      case "BigInteger" -> BigInteger.valueOf(number);
      case "UUID" -> new UUID(number, number);
      case "URI" -> URI.create("sample:" + number);
      case "Locale" -> variant == 0 ? Locale.FRANCE : Locale.ITALY;
      case "Currency" -> Currency.getInstance(variant == 0 ? "EUR" : "USD");
      case "Duration" -> Duration.ofSeconds(number);
      case "Period" -> Period.ofDays(number);
      case "Instant" -> time;
      case "Date" -> type == Date.class ? Date.from(time) : new java.sql.Date(time.toEpochMilli());
      case "Timestamp" -> java.sql.Timestamp.from(time);
      default ->
          // The other classes of java.time take what they hold from a whole time.
          type.getPackageName().equals("java.time")
              ? Stream.of(type.getMethods())
                  .filter(
                      method ->
                          method.getName().equals("from")
                              && method.getParameterTypes()[0] == TemporalAccessor.class)
                  .flatMap(method -> call(method, type, time.atZone(ZoneOffset.UTC)).stream())
                  .findFirst()
                  .orElse(null)
              : null;
    };
  }
}
