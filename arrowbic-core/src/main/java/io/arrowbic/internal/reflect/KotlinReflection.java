package io.arrowbic.internal.reflect;

import io.arrowbic.value.ItemType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kotlin.jvm.JvmClassMappingKt;
import kotlin.reflect.KClass;
import kotlin.reflect.KFunction;
import kotlin.reflect.KParameter;
import kotlin.reflect.KProperty;
import kotlin.reflect.KType;
import kotlin.reflect.full.KClasses;
import kotlin.reflect.jvm.ReflectJvmMapping;
import org.jspecify.annotations.Nullable;

/** Asks kotlin-reflect, which is optional: only this class mentions it. */
public final class KotlinReflection {
  private KotlinReflection() {}

  /** A field as Kotlin declares it. */
  public record Property(ItemType type, MemberAccess access, boolean nullable) {}

  /** A primary constructor, with the name of each parameter and those that have a default. */
  public record Primary(Constructor<?> constructor, List<String> names, Set<String> optional) {}

  /** Null if no property is behind the field. The owner has the arguments of the field's class. */
  public static @Nullable Property property(Field field, ItemType owner) {
    KProperty<?> property = ReflectJvmMapping.getKotlinProperty(field);
    if (property == null || field.getName().endsWith("$delegate")) {
      return null;
    }
    KType declared = property.getReturnType();
    ItemType type = owner.resolve(field.getGenericType());
    MemberAccess access = MemberAccess.of(field);
    if (declared.getClassifier() instanceof KClass<?> classifier && classifier.isValue()) {
      Class<?> box = JvmClassMappingKt.getJavaObjectType(classifier);
      if (field.getType() != box) {
        access = new KotlinClasses.Unboxed(field, box, declared.isMarkedNullable());
        type = whole(declared, owner);
      }
    }
    type = withNullness(type, declared);
    return new Property(
        property.isLateinit() ? type.boxed() : type, access, declared.isMarkedNullable());
  }

  /** The type with no value class replaced by its inside. */
  private static ItemType whole(@Nullable KType type, ItemType owner) {
    if (type == null) {
      return ItemType.of(Object.class);
    } else if (type.getClassifier() instanceof KClass<?> classifier && classifier.isValue()) {
      return ItemType.of(
          JvmClassMappingKt.getJavaObjectType(classifier),
          type.getArguments().stream().map(argument -> whole(argument.getType(), owner)).toList());
    }
    Type java = ReflectJvmMapping.getJavaType(type);
    return owner.resolve(java).boxed();
  }

  private static ItemType withNullness(ItemType type, @Nullable KType declared) {
    if (declared == null || type.raw().isPrimitive()) {
      return type;
    }
    List<ItemType> arguments = new ArrayList<>(type.arguments());
    for (int i = 0; i < Math.min(arguments.size(), declared.getArguments().size()); i++) {
      arguments.set(i, withNullness(arguments.get(i), declared.getArguments().get(i).getType()));
    }
    // A type that was inferred from Java is shown with a mark, and may be null for all Kotlin
    // knows.
    boolean mayBeNull =
        declared.isMarkedNullable()
            || declared.toString().endsWith("!")
            || declared.toString().endsWith("?)");
    return Generics.with(
        type,
        arguments,
        !mayBeNull && (declared.getClassifier() instanceof KClass || type.required()));
  }

  public static @Nullable Primary primary(Class<?> type) {
    KFunction<?> primary = KClasses.getPrimaryConstructor(JvmClassMappingKt.getKotlinClass(type));
    Constructor<?> visible = primary == null ? null : ReflectJvmMapping.getJavaConstructor(primary);
    if (primary == null
        || visible == null
        || primary.getParameters().stream().anyMatch(parameter -> parameter.getName() == null)) {
      return null;
    }
    // One that takes a value class is private, behind another with a marker as its last parameter.
    Class<?>[] parameters =
        Arrays.copyOf(visible.getParameterTypes(), primary.getParameters().size());
    return Stream.of(type.getDeclaredConstructors())
        .filter(constructor -> Arrays.equals(constructor.getParameterTypes(), parameters))
        .findFirst()
        .map(
            constructor ->
                new Primary(
                    constructor,
                    primary.getParameters().stream().map(KParameter::getName).toList(),
                    primary.getParameters().stream()
                        .filter(KParameter::isOptional)
                        .map(KParameter::getName)
                        .collect(Collectors.toSet())))
        .orElse(null);
  }

  /** For a JVM target below 17, only Kotlin's metadata says that a class is sealed. */
  public static List<Class<?>> sealedSubclasses(Class<?> type) {
    return JvmClassMappingKt.getKotlinClass(type).getSealedSubclasses().stream()
        .<Class<?>>map(JvmClassMappingKt::getJavaObjectType)
        .toList();
  }
}
