package io.arrowbic.internal.objects;

import io.arrowbic.error.MappingException;
import io.arrowbic.internal.classes.ClassMembers;
import io.arrowbic.internal.classes.Member;
import io.arrowbic.internal.jackson.JacksonClass;
import io.arrowbic.internal.jackson.JacksonCreators;
import io.arrowbic.internal.reflect.ClassFields;
import io.arrowbic.internal.reflect.Implementations;
import io.arrowbic.internal.reflect.KotlinClasses;
import io.arrowbic.internal.reflect.MemberAccess;
import io.arrowbic.internal.reflect.Reflection;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How the objects of a class are made.
 *
 * @param create takes a value for each argument
 * @param arguments the members that it is given; the others are set afterwards
 */
public record ObjectCreator(Class<?> type, MethodHandle create, List<Member> arguments) {
  // A method handle spends two of the JVM's 255 argument slots on itself and the new object.
  static final int MAX_SLOTS = 253;

  /**
   * The way that the class declares, or else the plainest that makes a whole object.
   *
   * @param all the members of the class
   * @param read those that have a value
   */
  public static ObjectCreator of(
      Class<?> type, List<Member> all, List<Member> read, ClassMembers members) {
    if (KotlinClasses.lacksReflection(type) && KotlinClasses.hasValueClassField(type)) {
      throw KotlinClasses.needsReflection(type);
    }
    ObjectCreator creator = choose(type, all, read, members);
    // A builder is not even called for a member that is ignored.
    boolean built =
        Implementations.publicType(type).isPresent() || (!type.isRecord() && Builders.hasAny(type));
    return IgnoredArguments.naming(creator, built ? all : creator.arguments);
  }

  private static ObjectCreator choose(
      Class<?> type, List<Member> all, List<Member> read, ClassMembers members) {
    Optional<JacksonCreators> jackson =
        type.isRecord() || needsNoCreator(type, read)
            ? Optional.empty()
            : members.jackson().of(type).map(JacksonClass::creators);
    Optional<Class<?>> generatedFor = Implementations.publicType(type);
    return Constructors.primary(type, all, read)
        .or(() -> Constructors.canonical(type, all))
        .or(
            () ->
                jackson
                    .map(JacksonCreators::builder)
                    .flatMap(builder -> Builders.named(type, builder, read)))
        .or(() -> jackson.flatMap(creators -> Constructors.annotated(type, creators, all)))
        .or(
            () ->
                generatedFor
                    .flatMap(members.jackson()::of)
                    .flatMap(known -> Constructors.annotated(type, known.creators(), all))
                    .filter(creator -> creator.arguments.containsAll(read)))
        .or(() -> generatedFor.flatMap(known -> byConvention(type, all, read)))
        .or(() -> Constructors.byNames(type, all))
        .or(
            () ->
                KotlinClasses.lacksReflection(type)
                    ? Optional.empty()
                    : withoutNames(type, all, read))
        .orElseThrow(() -> unusable(type));
  }

  /** Where a plain constructor and the columns fill every field, a creator could only refuse. */
  private static boolean needsNoCreator(Class<?> type, List<Member> read) {
    return readsEveryField(type, read)
        && Stream.of(type.getDeclaredConstructors())
            .anyMatch(constructor -> constructor.getParameterCount() == 0);
  }

  private static boolean readsEveryField(Class<?> type, List<Member> read) {
    return ClassFields.instanceFields(type).count()
        == read.stream().filter(member -> member.access().field() != null).count();
  }

  /** A builder or a constructor may reject what it is given, so it runs only if it is needed. */
  private static Optional<ObjectCreator> withoutNames(
      Class<?> type, List<Member> all, List<Member> read) {
    long fields = ClassFields.instanceFields(type).count();
    if (readsEveryField(type, read)) {
      return Optional.of(blank(type));
    }
    boolean allStored =
        fields == all.stream().filter(member -> !member.options().ignored()).count();
    return byConvention(type, all, read)
        .or(() -> allStored ? Optional.of(blank(type)) : Optional.empty());
  }

  private static Optional<ObjectCreator> byConvention(
      Class<?> type, List<Member> all, List<Member> read) {
    return Builders.conventional(type, read).or(() -> Constructors.byPosition(type, all));
  }

  /** Runs no constructor, so that every field is null or zero. */
  public static ObjectCreator blank(Class<?> type) {
    return new ObjectCreator(
        type, Handles.of(any -> Reflection.blank(type)).bindTo(type), List.of());
  }

  /** Makes one object, from a value for each argument. */
  public Object call(@Nullable Object... values) {
    return Reflection.function(create.asSpreader(Object[].class, values.length)).apply(values);
  }

  static List<Class<?>> classesOf(List<Member> members) {
    return members.stream().<Class<?>>map(member -> member.access().valueClass()).toList();
  }

  /** The argument slots that parameters of these classes take up. */
  public static int slots(List<Class<?>> parameters) {
    return parameters.stream()
        .mapToInt(type -> type == long.class || type == double.class ? 2 : 1)
        .sum();
  }

  /**
   * Takes a value for each argument, and returns the object. A POJO's constructor may change what
   * it is given, as one that hashes a password does; such a member of {@code stored} is set back.
   */
  public MethodHandle handle(List<Member> stored) {
    List<Class<?>> parameters = classesOf(arguments);
    MethodHandle typed = create.asType(MethodType.methodType(type, parameters));
    if (type.isRecord()) {
      return typed;
    }
    MethodHandle finish = MethodHandles.dropArguments(MethodHandles.identity(type), 1, parameters);
    for (int i = 0; i < arguments.size(); i++) {
      if (stored.contains(arguments.get(i))) {
        finish = Handles.before(finish, restorer(arguments.get(i).access()), i);
      }
    }
    return MethodHandles.foldArguments(finish, typed);
  }

  /**
   * Takes any object, and returns one of this class with the members {@code stored}. The handles of
   * {@code source} get their values from that object, and those of any other arguments.
   */
  MethodHandle copier(List<Member> stored, Function<Member, MethodHandle> source) {
    Function<Member, MethodHandle> value =
        member ->
            source
                .apply(member)
                .asType(MethodType.methodType(member.access().valueClass(), Object.class));
    MethodHandle made =
        MethodHandles.permuteArguments(
            MethodHandles.filterArguments(
                handle(stored), 0, arguments.stream().map(value).toArray(MethodHandle[]::new)),
            MethodType.methodType(type, Object.class),
            new int[arguments.size()]);
    MethodHandle fill = MethodHandles.dropArguments(MethodHandles.identity(type), 1, Object.class);
    for (int i = stored.size() - 1; i >= 0; i--) {
      Member member = stored.get(i);
      if (!arguments.contains(member)) {
        fill =
            Handles.before(
                fill,
                MethodHandles.filterArguments(member.access().setter(), 1, value.apply(member)),
                0);
      }
    }
    return MethodHandles.foldArguments(fill, made).asType(MethodType.genericMethodType(1));
  }

  /** Sets a field only if it differs, so that a defensive copy stays. */
  private static MethodHandle restorer(MemberAccess access) {
    MethodHandle setter = access.setter();
    MethodHandle equal =
        Reflection.handle(
            Reflection.method(Objects.class, "deepEquals", Object.class, Object.class));
    MethodHandle getter = access.getter();
    MethodHandle holds =
        MethodHandles.filterArguments(
            equal, 0, getter.asType(getter.type().changeReturnType(Object.class)));
    return MethodHandles.guardWithTest(
        holds.asType(setter.type().changeReturnType(boolean.class)),
        MethodHandles.empty(setter.type()),
        setter);
  }

  private static MappingException unusable(Class<?> type) {
    if (type.getEnclosingClass() != null && !Modifier.isStatic(type.getModifiers())) {
      return new MappingException(
          type.getName() + " is an inner class, which needs the scope around it",
          "Make it a static nested class or a record.");
    }
    return KotlinClasses.lacksReflection(type)
        ? KotlinClasses.needsReflection(type)
        : new MappingException(
            type.getSimpleName()
                + " has fields that are not stored, and no constructor that Arrowbic can call to fill them",
            "Add one with no arguments, or one whose parameters have the names and types of fields (compile"
                + " with -parameters, or annotate it with @ConstructorProperties), or store the"
                + " class through map(...).");
  }
}
