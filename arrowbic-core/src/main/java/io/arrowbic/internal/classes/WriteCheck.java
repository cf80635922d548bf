package io.arrowbic.internal.classes;

import io.arrowbic.error.MappingException;
import io.arrowbic.value.ItemType;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;

/**
 * The check that an object would come back as it is: a copy is made as a reader would make it, and
 * the two are compared. The copy shares the object's values, which are checked in their own turn.
 *
 * @param copier makes the copy of an item
 * @param checks each takes the item and the copy, and throws if they differ
 */
public record WriteCheck(MethodHandle copier, List<MethodHandle> checks) {
  /** For a class that can lose nothing. */
  public static final WriteCheck NONE =
      new WriteCheck(MethodHandles.identity(Object.class), List.of());

  public static WriteCheck of(ItemType owner, ObjectMaker maker, ClassMembers members) {
    Class<?> type = owner.raw();
    if (Blueprint.of(type) != null) {
      return NONE;
    }
    List<Member> stored = maker.read();
    List<MethodHandle> checks = new ArrayList<>(UnclearFields.checks(owner, members));
    checks.addAll(BackReferences.checks(type, stored, members));
    CachedHash.checks(type, stored)
        .forEach(check -> checks.add(Handles.of((item, copy) -> check.accept(item))));
    Likeness likeness = new Likeness(members);
    List<MethodHandle> unstored = TransientState.checks(owner, members, likeness);
    // A plain bean gets each field back as it is, and no code of its own sees them.
    if (!maker.showsValues() && unstored.isEmpty() && !maker.shares()) {
      return new WriteCheck(NONE.copier, checks);
    }
    for (Member member : stored) {
      Field field = member.access().field();
      MemberAccess access = field == null ? member.access() : MemberAccess.of(field);
      checks.add(
          Handles.unlessSame(
              access.getter(), Handles.of((item, copy) -> compare(member, item, copy, likeness))));
    }
    checks.addAll(unstored);
    return new WriteCheck(maker.trial(), checks);
  }

  private static void compare(Member member, Object item, Object copy, Likeness likeness) {
    try {
      if (!likeness.holds(member.get(item), member.get(copy))) {
        throw new MappingException(
            "the value would come back changed, since the code that makes a "
                + ClassModel.publicClass(item.getClass()).getSimpleName()
                + " changes it once more",
            "Move that step to a static factory method, or store the class through map(...).");
      }
    } catch (RuntimeException e) {
      throw MappingException.within("." + member.name(), e);
    }
  }
}
