package io.arrowbic.internal.objects;

import io.arrowbic.error.MappingException;
import io.arrowbic.internal.classes.Member;
import io.arrowbic.internal.failure.Failures;
import io.arrowbic.internal.reflect.Implementations;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.function.Function;

/** Says that a constructor or a builder insists on a member that is ignored. */
final class IgnoredArguments {
  private IgnoredArguments() {}

  /** The same creator, whose failures name those of some members that are ignored. */
  static ObjectCreator naming(ObjectCreator creator, List<Member> members) {
    List<String> ignored =
        members.stream().filter(member -> member.options().ignored()).map(Member::name).toList();
    MethodType type = creator.create().type();
    if (ignored.isEmpty()
        || ObjectCreator.slots(type.parameterList()) >= ObjectCreator.MAX_SLOTS - 2) {
      return creator;
    }
    Function<Object, Object> refusal =
        thrown -> {
          RuntimeException failure = (RuntimeException) thrown;
          throw new MappingException(
              "the "
                  + Implementations.publicClass(creator.type()).getSimpleName()
                  + " cannot be made ("
                  + Failures.reason(failure)
                  + "), and it is given no value for the ignored "
                  + String.join(" and ", ignored),
              "Let the class do without it, or declare @Column(ignore = true, defaultValue = ...) for it. To store it, declare a bare @Column, or one that has a name.",
              failure);
        };
    MethodHandle handler =
        Handles.of(refusal)
            .asType(MethodType.methodType(type.returnType(), RuntimeException.class));
    return new ObjectCreator(
        creator.type(),
        MethodHandles.catchException(creator.create(), RuntimeException.class, handler),
        creator.arguments());
  }
}
