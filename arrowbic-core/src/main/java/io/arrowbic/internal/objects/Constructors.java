package io.arrowbic.internal.objects;

import io.arrowbic.error.MappingException;
import io.arrowbic.internal.classes.Member;
import io.arrowbic.internal.jackson.JacksonCreators;
import io.arrowbic.internal.reflect.AccessorNames;
import io.arrowbic.internal.reflect.ClassFields;
import io.arrowbic.internal.reflect.KotlinClasses;
import io.arrowbic.internal.reflect.KotlinReflection;
import io.arrowbic.internal.reflect.ParameterNames;
import io.arrowbic.internal.reflect.Reflection;
import io.arrowbic.internal.util.Boxes;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Matches the parameters of constructors and factories to the members of a class. */
final class Constructors {
  private Constructors() {}

  static Optional<ObjectCreator> canonical(Class<?> type, List<Member> members) {
    if (!type.isRecord()) {
      return Optional.empty();
    }
    Constructor<?> canonical = ClassFields.canonicalOf(type);
    if (ObjectCreator.slots(List.of(canonical.getParameterTypes())) > ObjectCreator.MAX_SLOTS) {
      throw new MappingException(
          type.getSimpleName() + " has more components than a method handle can pass",
          "Move some of them into a nested record.");
    }
    return Optional.of(calling(type, canonical, members.subList(0, canonical.getParameterCount())));
  }

  /** A constructor whose parameters are named as fields are. */
  static Optional<ObjectCreator> byNames(Class<?> type, List<Member> members) {
    // A final field is best given to a constructor; for any other, the plainest one serves.
    return declared(type)
        .flatMap(
            constructor ->
                matching(type, constructor, ParameterNames.of(constructor), members, Member::name)
                    .stream())
        .max(
            Comparator.comparingLong(Constructors::finalArguments)
                .thenComparing(creator -> -creator.arguments().size()));
  }

  /** A creator that Jackson knows, whose parameters are named as properties are. */
  static Optional<ObjectCreator> annotated(
      Class<?> type, JacksonCreators creators, List<Member> members) {
    return creators.byProperties().entrySet().stream()
        .flatMap(
            creator ->
                matching(
                    type,
                    creator.getKey(),
                    creator.getValue(),
                    members,
                    Member::column,
                    Member::name,
                    member -> AccessorNames.undecorated(member.name()))
                    .stream())
        .findFirst();
  }

  /** A constructor that takes the fields in their order, as generated ones do. */
  static Optional<ObjectCreator> byPosition(Class<?> type, List<Member> all) {
    return Stream.<Predicate<Member>>of(
            member -> true, member -> !member.options().ignored(), Constructors::isFinal)
        .map(chosen -> all.stream().filter(chosen).toList())
        .flatMap(
            members ->
                declared(type)
                    .filter(
                        constructor ->
                            List.of(constructor.getParameterTypes())
                                .equals(ObjectCreator.classesOf(members)))
                    .flatMap(
                        constructor ->
                            matching(
                                type,
                                constructor,
                                members.stream().map(Member::name).toList(),
                                members,
                                Member::name)
                                .stream()))
        .findFirst();
  }

  /** Kotlin's primary constructor, which fills in its own defaults for what is not read. */
  static Optional<ObjectCreator> primary(Class<?> type, List<Member> all, List<Member> read) {
    if (!KotlinClasses.isReflected(type)) {
      return Optional.empty();
    } else if (KotlinClasses.isValueClass(type)) {
      return Optional.of(
          new ObjectCreator(type, KotlinClasses.constructor(type, all.get(0).access()), all));
    }
    KotlinReflection.Primary primary = KotlinReflection.primary(type);
    if (primary == null) {
      return Optional.empty();
    }
    Class<?>[] parameters = primary.constructor().getParameterTypes();
    List<Member> arguments = new ArrayList<>();
    BitSet defaults = new BitSet();
    for (int i = 0; i < parameters.length; i++) {
      Member member = find(primary.names().get(i), parameters[i], all, Member::name);
      if (primary.optional().contains(primary.names().get(i))
          && (member == null || !read.contains(member))) {
        defaults.set(i);
      } else if (member == null) {
        return Optional.empty();
      } else {
        arguments.add(member);
      }
    }
    return defaults.isEmpty()
        ? Optional.of(calling(type, primary.constructor(), arguments))
        : withDefaults(type, parameters, defaults)
            .map(handle -> new ObjectCreator(type, converting(handle, arguments), arguments));
  }

  /**
   * The compiler adds a constructor that also takes a bit for each default to use, and a marker.
   */
  private static Optional<MethodHandle> withDefaults(
      Class<?> type, Class<?>[] parameters, BitSet defaults) {
    int masks = (parameters.length + Integer.SIZE - 1) / Integer.SIZE;
    return Stream.of(type.getDeclaredConstructors())
        .filter(
            constructor ->
                constructor.isSynthetic()
                    && constructor.getParameterCount() == parameters.length + masks + 1
                    && Arrays.equals(
                        parameters,
                        Arrays.copyOf(constructor.getParameterTypes(), parameters.length)))
        .findFirst()
        .map(
            constructor -> {
              Object[] tail = new Object[masks + 1];
              for (int i = 0; i < masks; i++) {
                tail[i] =
                    defaults.get(i * Integer.SIZE, (i + 1) * Integer.SIZE).stream()
                        .map(bit -> 1 << bit)
                        .sum();
              }
              MethodHandle handle =
                  MethodHandles.insertArguments(
                      Reflection.handle(constructor), parameters.length, tail);
              for (int i = defaults.length() - 1; i >= 0; i = defaults.previousSetBit(i - 1)) {
                handle =
                    MethodHandles.collectArguments(handle, i, MethodHandles.zero(parameters[i]));
              }
              return handle;
            });
  }

  private static Stream<Constructor<?>> declared(Class<?> type) {
    return Stream.of(type.getDeclaredConstructors())
        .filter(constructor -> !constructor.isSynthetic())
        .sorted(Comparator.comparing(Constructor<?>::toString).reversed());
  }

  @SafeVarargs
  private static Optional<ObjectCreator> matching(
      Class<?> type,
      Executable code,
      List<String> names,
      List<Member> members,
      Function<Member, String>... spellings) {
    Class<?>[] types = code.getParameterTypes();
    List<Member> arguments = new ArrayList<>();
    for (int i = 0; i < Math.min(names.size(), types.length); i++) {
      for (int tried = 0; tried < spellings.length && arguments.size() == i; tried++) {
        Optional.ofNullable(find(names.get(i), types[i], members, spellings[tried]))
            .ifPresent(arguments::add);
      }
    }
    return arguments.size() == types.length
            && ObjectCreator.slots(List.of(types)) < ObjectCreator.MAX_SLOTS - 1
        ? Optional.of(calling(type, code, arguments))
        : Optional.empty();
  }

  private static @Nullable Member find(
      String name, Class<?> parameter, List<Member> members, Function<Member, String> spelling) {
    return members.stream()
        .filter(member -> spelling.apply(member).equals(name) && takes(parameter, member))
        .findFirst()
        .orElse(null);
  }

  static boolean takes(Class<?> parameter, Member member) {
    return Boxes.box(parameter)
        .isAssignableFrom(
            member.access() instanceof KotlinClasses.Unboxed unboxed
                ? Boxes.box(unboxed.field().getType())
                : member.type().boxed().raw());
  }

  private static ObjectCreator calling(Class<?> type, Executable code, List<Member> arguments) {
    return new ObjectCreator(type, converting(Reflection.handle(code), arguments), arguments);
  }

  private static MethodHandle converting(MethodHandle code, List<Member> arguments) {
    MethodHandle handle = code;
    for (int i = 0; i < arguments.size(); i++) {
      if (arguments.get(i).access() instanceof KotlinClasses.Unboxed unboxed) {
        MethodHandle unbox = unboxed.toField();
        handle =
            MethodHandles.filterArguments(
                handle,
                i,
                unbox.asType(unbox.type().changeReturnType(code.type().parameterType(i))));
      }
    }
    return handle;
  }

  private static long finalArguments(ObjectCreator creator) {
    return creator.arguments().stream().filter(Constructors::isFinal).count();
  }

  private static boolean isFinal(Member member) {
    Field field = member.access().field();
    return field != null && Modifier.isFinal(field.getModifiers());
  }
}
