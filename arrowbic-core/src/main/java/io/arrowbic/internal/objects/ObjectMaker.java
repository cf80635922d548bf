package io.arrowbic.internal.objects;

import io.arrowbic.error.MappingException;
import io.arrowbic.internal.classes.ClassMembers;
import io.arrowbic.internal.classes.Member;
import io.arrowbic.internal.reflect.Reflection;
import io.arrowbic.internal.reflect.SerialHooks;
import io.arrowbic.internal.util.Lazy;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** All that a reader does to make an object from the values of some members. */
public final class ObjectMaker {
  private final Class<?> type;
  private final List<Member> read;
  private final Function<Member, Supplier<@Nullable Object>> unread;
  private final ClassMembers members;
  private final Lazy<ObjectCreator> creator;
  private final @Nullable SharedInstances shared;
  private final @Nullable Method resolver;

  /** {@code unread} gives what a constructor gets for any other member. */
  public ObjectMaker(
      Class<?> type,
      List<Member> all,
      List<Member> read,
      Function<Member, Supplier<@Nullable Object>> unread,
      ClassMembers members) {
    this.type = type;
    this.read = read;
    this.unread = unread;
    this.members = members;
    this.creator = new Lazy<>(() -> ObjectCreator.of(type, all, read, members));
    this.shared = SharedInstances.of(type, all, members).orElse(null);
    this.resolver = SerialHooks.resolver(type);
  }

  public List<Member> read() {
    return read;
  }

  /** The first step. No constructor runs for what may turn out to be a constant of the class. */
  public ObjectCreator creator() {
    return shared != null ? ObjectCreator.blank(type) : creator.get();
  }

  /** The steps after the members have been set; null if there is none. */
  public @Nullable UnaryOperator<Object> finish() {
    UnaryOperator<Object> link = BackReferences.of(type, read, members).orElse(null);
    if (!shares()) {
      return link;
    }
    UnaryOperator<Object> whole =
        link == null ? this::resolved : made -> resolved(link.apply(made));
    Lazy<UnaryOperator<Object>> copier =
        new Lazy<>(() -> Reflection.function(copier(ObjectMaker::fromItem)));
    SharedInstances constants = shared;
    return constants == null
        ? whole
        : blank -> constants.find(blank).orElseGet(() -> whole.apply(copier.get().apply(blank)));
  }

  /** Whether the class may give an object that it already has in place of a new one. */
  boolean shares() {
    return shared != null || resolver != null;
  }

  /** Whether code of the class is given the values, and so could refuse or change them. */
  boolean showsValues() {
    return shares()
        || !creator.get().arguments().isEmpty()
        || read.stream().anyMatch(member -> member.access().field() == null);
  }

  /** Whether the values of {@link #trial} are the arguments of the constructor. */
  boolean isSpread() {
    return type.isRecord() && !shares();
  }

  /** Makes the copy of an item that is being written, and leaves the item as it is. */
  WriteCheck.Copier trial() {
    Function<Function<Member, MethodHandle>, MethodHandle> copiers =
        source -> resolving(copier(source));
    SharedInstances constants = shared;
    if (constants != null) {
      Lazy<UnaryOperator<Object>> copier = new Lazy<>(() -> Loans.guarding(read, copiers));
      return WriteCheck.Copier.of(
          Handles.of(item -> constants.keeps(item) ? item : copier.get().apply(item)), null);
    } else if (!showsValues()) {
      return WriteCheck.Copier.of(copier(ObjectMaker::fromItem), null);
    } else if (!isSpread()) {
      return WriteCheck.Copier.of(copiers.apply(Loans::lent), Loans.careful(read, copiers));
    }
    MethodHandle create = creator.get().handle(read);
    return new WriteCheck.Copier(
        creator.get().arguments().stream()
            .map(
                member ->
                    value(member, Loans::lent)
                        .asType(
                            MethodType.methodType(member.access().valueClass(), Object.class)
                                .erase()))
            .toList(),
        create.asType(create.type().erase()),
        Loans.careful(read, copiers));
  }

  private static MethodHandle fromItem(Member member) {
    return member.access().getter();
  }

  /** Makes an object from another, out of which {@code source} gets the value of each member. */
  private MethodHandle copier(Function<Member, MethodHandle> source) {
    return creator.get().copier(read, member -> value(member, source));
  }

  private MethodHandle value(Member member, Function<Member, MethodHandle> source) {
    if (read.contains(member)) {
      return source.apply(member);
    }
    Supplier<@Nullable Object> standIn = unread.apply(member);
    return Handles.of(item -> standIn.get());
  }

  private MethodHandle resolving(MethodHandle copier) {
    return resolver == null
        ? copier
        : MethodHandles.filterReturnValue(copier, Handles.of(this::resolved));
  }

  private Object resolved(Object made) {
    Method hook = resolver;
    Object resolved = hook == null ? made : Reflection.call(() -> hook.invoke(made));
    if (!type.isInstance(resolved)) {
      throw new MappingException(
          "the readResolve of " + type.getSimpleName() + " gives no object of that class",
          "Store the class through map(...).");
    }
    return resolved;
  }
}
