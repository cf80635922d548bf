package io.arrowbic.internal.objects;

import io.arrowbic.error.MappingException;
import io.arrowbic.internal.classes.ClassMembers;
import io.arrowbic.internal.classes.Member;
import io.arrowbic.internal.reflect.Reflection;
import io.arrowbic.internal.reflect.SerialHooks;
import io.arrowbic.internal.util.Lazy;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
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

  /** Makes the copy of an item that is being written, and leaves the item as it is. */
  MethodHandle trial() {
    SharedInstances constants = shared;
    if (constants == null) {
      return guardedCopier();
    }
    Lazy<UnaryOperator<Object>> copier = new Lazy<>(() -> Reflection.function(guardedCopier()));
    return Handles.of(item -> constants.keeps(item) ? item : copier.get().apply(item));
  }

  private MethodHandle guardedCopier() {
    MethodHandle direct = resolving(copier(ObjectMaker::fromItem));
    Lazy<UnaryOperator<Object>> fromValues =
        new Lazy<>(
            () -> Reflection.function(resolving(copier(member -> fromValues(read, member)))));
    return showsValues()
        ? Loans.guarding(
            read, new Likeness(members), direct, values -> fromValues.get().apply(values))
        : direct;
  }

  /** Gets a member out of an array that has a value for each of some. */
  static MethodHandle fromValues(List<Member> all, Member member) {
    return MethodHandles.insertArguments(
        MethodHandles.arrayElementGetter(Object[].class), 1, all.indexOf(member));
  }

  private static MethodHandle fromItem(Member member) {
    return member.access().getter();
  }

  /** Makes an object from another, out of which {@code source} gets the value of each member. */
  private MethodHandle copier(Function<Member, MethodHandle> source) {
    return creator
        .get()
        .copier(
            read,
            member ->
                read.contains(member) ? source.apply(member) : supplying(unread.apply(member)));
  }

  private static MethodHandle supplying(Supplier<@Nullable Object> value) {
    return Handles.of(item -> value.get());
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
