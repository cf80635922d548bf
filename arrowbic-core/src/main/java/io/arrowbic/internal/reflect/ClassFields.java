package io.arrowbic.internal.reflect;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Lists the fields and methods that a class has or inherits. */
public final class ClassFields {
  private static final ClassValue<Boolean> PLAIN = Reflection.byClass(ClassFields::listsItsState);
  private static final ClassValue<Boolean> EQUALS =
      Reflection.byClass(
          type ->
              type.isInterface()
                  || Reflection.method(type, "equals", Object.class).getDeclaringClass()
                      != Object.class);
  private static final ClassValue<List<Field>> STATE = Reflection.byClass(ClassFields::findState);

  private ClassFields() {}

  /** Whether a class keeps its whole state in fields that can be listed. */
  public static boolean isPlainObject(Class<?> type) {
    return PLAIN.get(type);
  }

  private static boolean listsItsState(Class<?> type) {
    if (type.isRecord()) {
      return true;
    }
    if (Modifier.isAbstract(type.getModifiers())
        || Reflection.isPlatform(type)
        || type.isHidden()
        || Collection.class.isAssignableFrom(type)
        || Map.class.isAssignableFrom(type)
        || isProtobuf(type)) {
      return false;
    }
    return instanceFields(type)
        .noneMatch(field -> Reflection.isPlatform(field.getDeclaringClass()));
  }

  /** Whether the fields of a class may hold an address, which no copy or made-up value may have. */
  public static boolean isNative(Class<?> type) {
    return methods(type)
        .anyMatch(
            method ->
                Modifier.isNative(method.getModifiers()) || method.getName().equals("finalize"));
  }

  /** The fields of a message are caches and half-parsed bytes. */
  private static boolean isProtobuf(Class<?> type) {
    return lineage(type).stream()
        .anyMatch(level -> level.getName().startsWith("com.google.protobuf."));
  }

  /** Whether a class has a field whose type rests on a type argument. */
  public static boolean needsArguments(Class<?> type) {
    return type.getTypeParameters().length > 0
        && Stream.of(type.getDeclaredFields())
            .anyMatch(field -> Generics.mentionsVariable(field.getGenericType()))
        && Stream.of(type.getTypeParameters())
            .anyMatch(variable -> variable.getBounds()[0] == Object.class);
  }

  /** The fields that hold a class's state: a parent's first, and none static or transient. */
  public static List<Field> of(Class<?> type) {
    return STATE.get(type);
  }

  private static List<Field> findState(Class<?> type) {
    if (type.isRecord()) {
      return Stream.of(type.getRecordComponents())
          .map(component -> Reflection.call(() -> type.getDeclaredField(component.getName())))
          .toList();
    }
    return instanceFields(type)
        .filter(field -> !isTransient(field) && !field.isSynthetic())
        .toList();
  }

  /** The fields that only the object's own code can fill. */
  public static List<Field> transients(Class<?> type) {
    return instanceFields(type).filter(ClassFields::isTransient).toList();
  }

  private static boolean isTransient(Field field) {
    return Modifier.isTransient(field.getModifiers()) || KotlinClasses.isLazy(field);
  }

  public static Stream<Field> instanceFields(Class<?> type) {
    return declaredFields(type).filter(field -> !Modifier.isStatic(field.getModifiers()));
  }

  public static Stream<Field> declaredFields(Class<?> type) {
    return lineage(type).stream().flatMap(level -> Stream.of(level.getDeclaredFields()));
  }

  /** The methods of a class and its superclasses outside the JDK, an overriding one first. */
  public static Stream<Method> methods(Class<?> type) {
    return Stream.<Class<?>>iterate(
            type, level -> level != null && !Reflection.isPlatform(level), Class::getSuperclass)
        .flatMap(
            level ->
                Stream.of(level.getDeclaredMethods())
                    .sorted(Comparator.comparing(Method::toString)))
        .filter(method -> !method.isBridge());
  }

  public static boolean hasEquals(Class<?> type) {
    return EQUALS.get(type);
  }

  /** A class, and then every class and interface above it. */
  public static Stream<Class<?>> ancestors(Class<?> type) {
    return Stream.concat(Stream.of(type), parents(type).flatMap(ClassFields::ancestors));
  }

  public static Stream<Class<?>> parents(Class<?> type) {
    return Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()));
  }

  private static List<Class<?>> lineage(Class<?> type) {
    List<Class<?>> classes = new ArrayList<>();
    for (Class<?> level = type; level != null; level = level.getSuperclass()) {
      classes.add(0, level);
    }
    return classes;
  }

  public static Constructor<?> canonicalOf(Class<?> type) {
    Class<?>[] parameters =
        Stream.of(type.getRecordComponents())
            .map(RecordComponent::getType)
            .toArray(Class<?>[]::new);
    return Reflection.call(() -> type.getDeclaredConstructor(parameters));
  }

  /** Whether Jackson writes the value inside an object of a class in its place. */
  public static boolean isWrapper(Class<?> type) {
    return type.getName().equals("org.openapitools.jackson.nullable.JsonNullable");
  }
}
