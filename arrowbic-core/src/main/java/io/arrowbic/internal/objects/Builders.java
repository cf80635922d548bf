package io.arrowbic.internal.objects;

import static java.util.Objects.requireNonNull;

import io.arrowbic.internal.classes.Member;
import io.arrowbic.internal.jackson.JacksonCreators;
import io.arrowbic.internal.reflect.ClassFields;
import io.arrowbic.internal.reflect.Implementations;
import io.arrowbic.internal.reflect.KotlinClasses;
import io.arrowbic.internal.reflect.Reflection;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes objects through their builder. */
final class Builders {
  private static final List<String> PREFIXES = List.of("set", "with", "addAll", "putAll");

  private Builders() {}

  /**
   * Through the builder that Jackson's annotation names. What it has no setter for is set later.
   */
  static Optional<ObjectCreator> named(
      Class<?> type, JacksonCreators.Builder builder, List<Member> read) {
    Stream<Executable> starts =
        Stream.concat(
            Stream.of(builder.type().getDeclaredConstructors())
                .filter(constructor -> !Modifier.isAbstract(builder.type().getModifiers())),
            factories(type).filter(factory -> factory.getReturnType() == builder.type()));
    return starts
        .filter(start -> start.getParameterCount() == 0)
        .findFirst()
        .flatMap(start -> through(type, start, builder, read));
  }

  /** Through {@code builder()} or a nested {@code Builder}, if that takes every member. */
  static Optional<ObjectCreator> conventional(Class<?> type, List<Member> read) {
    Stream<Executable> nested =
        Stream.concat(
                Stream.of(type.getDeclaredClasses())
                    .filter(builder -> builder.getSimpleName().equals("Builder")),
                // Immutables puts a private implementation inside its builder.
                Stream.<Class<?>>ofNullable(type.getDeclaringClass())
                    .filter(outer -> Implementations.publicType(type).isPresent()))
            .filter(builder -> !Modifier.isAbstract(builder.getModifiers()))
            .flatMap(builder -> Stream.of(builder.getDeclaredConstructors()));
    return Stream.concat(
            factories(type).filter(factory -> factory.getName().matches("builder|newBuilder")),
            nested)
        .filter(start -> start.getParameterCount() == 0)
        .flatMap(
            start ->
                through(
                    type,
                    start,
                    new JacksonCreators.Builder(
                        start instanceof Method method
                            ? method.getReturnType()
                            : start.getDeclaringClass(),
                        Map.of(),
                        "build"),
                    read)
                    .stream())
        .filter(creator -> creator.arguments().size() == read.size())
        .findFirst();
  }

  /** Whether a class has a builder inside it. */
  static boolean hasAny(Class<?> type) {
    return Stream.of(type.getDeclaredClasses())
        .anyMatch(nested -> nested.getSimpleName().endsWith("Builder"));
  }

  /** A parent's factory would build the parent, unless this class was generated for it. */
  private static Stream<Method> factories(Class<?> type) {
    return Stream.of(type, Implementations.publicClass(type))
        .flatMap(owner -> Stream.of(owner.getDeclaredMethods()))
        .filter(method -> Modifier.isStatic(method.getModifiers()));
  }

  private static Optional<ObjectCreator> through(
      Class<?> type, Executable start, JacksonCreators.Builder builder, List<Member> read) {
    List<Method> methods =
        Stream.concat(ClassFields.methods(builder.type()), Stream.of(builder.type().getMethods()))
            .filter(method -> !Modifier.isStatic(method.getModifiers()))
            .toList();
    Method build =
        methods.stream()
            .filter(
                method ->
                    method.getName().equals(builder.build())
                        && method.getParameterCount() == 0
                        && method.getReturnType().isAssignableFrom(type))
            .findFirst()
            .orElse(null);
    Map<Member, Method> setters = new LinkedHashMap<>();
    read.forEach(
        member ->
            setter(member, builder, methods).ifPresent(setter -> setters.put(member, setter)));
    List<Member> arguments = List.copyOf(setters.keySet());
    List<Class<?>> parameters = ObjectCreator.classesOf(arguments);
    if (build == null || ObjectCreator.slots(parameters) >= ObjectCreator.MAX_SLOTS - 1) {
      return Optional.empty();
    }
    MethodHandle steps =
        MethodHandles.dropArguments(
            Reflection.handle(build).asType(MethodType.methodType(type, builder.type())),
            1,
            parameters);
    for (int i = arguments.size() - 1; i >= 0; i--) {
      MethodHandle set =
          MethodHandles.dropReturn(Reflection.handle(requireNonNull(setters.get(arguments.get(i)))))
              .asType(MethodType.methodType(void.class, builder.type(), parameters.get(i)));
      // Many setters refuse a null, and mean it by not being called.
      set = parameters.get(i).isPrimitive() ? set : Reflection.unlessNull(set, 1);
      steps = Handles.before(steps, set, i);
    }
    return Optional.of(
        new ObjectCreator(
            type,
            MethodHandles.foldArguments(
                steps, Reflection.handle(start).asType(MethodType.methodType(builder.type()))),
            arguments));
  }

  private static Optional<Method> setter(
      Member member, JacksonCreators.Builder builder, List<Method> methods) {
    String name = member.name();
    Stream<Method> byName =
        Stream.concat(Stream.of(name), PREFIXES.stream().map(prefix -> prefix + name))
            .flatMap(
                wanted ->
                    methods.stream().filter(method -> method.getName().equalsIgnoreCase(wanted)));
    return Stream.concat(Stream.ofNullable(builder.setters().get(member.column())), byName)
        .filter(
            method ->
                method.getParameterCount() == 1
                    && !(member.access() instanceof KotlinClasses.Unboxed)
                    && Constructors.takes(method.getParameterTypes()[0], member))
        .findFirst();
  }
}
