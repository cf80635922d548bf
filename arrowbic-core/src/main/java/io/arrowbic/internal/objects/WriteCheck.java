package io.arrowbic.internal.objects;

import io.arrowbic.error.MappingException;
import io.arrowbic.internal.classes.ClassMembers;
import io.arrowbic.internal.classes.Member;
import io.arrowbic.internal.reflect.Blueprint;
import io.arrowbic.internal.reflect.Implementations;
import io.arrowbic.internal.reflect.MemberAccess;
import io.arrowbic.internal.reflect.Reflection;
import io.arrowbic.value.ItemType;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The check that an object would come back as it is: a copy is made as a reader would make it, and
 * the two are compared. The copy shares the object's values, which are checked in their own turn.
 */
public record WriteCheck(Copier copier, List<Comparison> checks) {
  /**
   * Makes the copy of an item. The handles have no class of the user's in their types.
   *
   * @param values each gets an argument of {@code create} from the item
   * @param careful gives the copy of an item that must be made with more care, and else null
   */
  public record Copier(
      List<MethodHandle> values,
      MethodHandle create,
      @Nullable Function<Object, @Nullable Object> careful) {
    static Copier of(MethodHandle create, @Nullable Function<Object, @Nullable Object> careful) {
      return new Copier(List.of(MethodHandles.identity(Object.class)), create, careful);
    }
  }

  /**
   * One comparison of an item with its copy.
   *
   * @param value the copier's value that {@code passes} takes in place of the item, or {@link
   *     #ITEM}
   * @param passes takes the two, and tells at little cost that all is well, unless it throws
   * @param otherwise looks closer, and throws if it is not
   */
  public record Comparison(int value, MethodHandle passes, BiConsumer<Object, Object> otherwise) {
    public static final int ITEM = -1;

    Comparison(MethodHandle passes, BiConsumer<Object, Object> otherwise) {
      this(ITEM, passes, otherwise);
    }
  }

  /** More comparisons than this are too much for one compiled method, and take only the item. */
  public static final int MAX_TOGETHER = 32;

  /** For a class that can lose nothing. */
  public static final WriteCheck NONE =
      new WriteCheck(Copier.of(MethodHandles.identity(Object.class), null), List.of());

  public static WriteCheck of(ItemType owner, ObjectMaker maker, ClassMembers members) {
    Class<?> type = owner.raw();
    if (Blueprint.of(type) != null) {
      return NONE;
    }
    List<Member> stored = maker.read();
    List<Comparison> checks = new ArrayList<>(GetterCheck.checks(owner, members));
    checks.addAll(BackReferences.checks(type, stored, members));
    Likeness likeness = new Likeness(members);
    CachedHash.checks(type, stored)
        .forEach(check -> checks.add(Handles.always((item, copy) -> check.accept(item))));

    List<Comparison> unstored = TransientState.checks(owner, members, likeness);
    // A plain bean gets each field back as it is, and no code of its own sees them.
    if (!maker.showsValues() && unstored.isEmpty() && !maker.shares()) {
      return new WriteCheck(NONE.copier, checks);
    }
    Copier copier = maker.trial();
    List<Member> spread =
        maker.isSpread() && checks.size() + stored.size() <= MAX_TOGETHER
            ? maker.creator().arguments()
            : List.of();
    for (Member member : stored) {
      Field field = member.access().field();
      MemberAccess access = field == null ? member.access() : MemberAccess.of(field);
      // On Java 17, a handle that reads a field keeps the JIT from removing the copy.
      MethodHandle ofCopy =
          type.isRecord() && field != null && !field.getType().isPrimitive()
              ? Stream.of(type.getRecordComponents())
                  .filter(part -> part.getName().equals(field.getName()))
                  .map(part -> Reflection.handle(part.getAccessor()))
                  .findFirst()
                  .orElseThrow()
              : access.getter();
      BiConsumer<Object, Object> closer = (item, copy) -> compare(member, item, copy, likeness);
      // Against the very value that the constructor was given, the JIT can prove the test.
      int value =
          LazyCopies.serve(access.valueClass()) || !access.equals(member.access())
              ? -1
              : spread.indexOf(member);
      checks.add(
          value < 0
              ? Handles.unlessSame(access.getter(), LazyCopies.returning(ofCopy), closer)
              : Handles.unlessKept(value, ofCopy, closer));
    }
    checks.addAll(unstored);
    return new WriteCheck(copier, checks);
  }

  private static void compare(Member member, Object item, Object copy, Likeness likeness) {
    try {
      if (!likeness.holdsInFull(member.get(item), member.get(copy))) {
        throw new MappingException(
            "the value would come back changed, since the code that makes a "
                + Implementations.publicClass(item.getClass()).getSimpleName()
                + " changes it once more",
            "Move that step to a static factory method, or store the class through map(...).");
      }
    } catch (RuntimeException e) {
      throw MappingException.within("." + member.name(), e);
    }
  }
}
