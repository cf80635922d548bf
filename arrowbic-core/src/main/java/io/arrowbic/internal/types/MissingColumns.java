package io.arrowbic.internal.types;

import io.arrowbic.codec.Decoder;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.binding.Conversions;
import io.arrowbic.internal.classes.ClassMembers;
import io.arrowbic.internal.classes.Member;
import io.arrowbic.internal.reflect.OptionalValues;
import io.arrowbic.internal.reflect.Reflection;
import io.arrowbic.internal.util.Boxes;
import io.arrowbic.internal.util.NameSpelling;
import io.arrowbic.internal.util.Printable;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Says what a member is read as when no column holds it.
 *
 * @param allowed whether the builder lets any column be missing
 * @param members lists the components of a record in a default
 */
record MissingColumns(boolean allowed, ClassMembers members) {
  /** Refuses a member that may not be missing. */
  void check(Member member, List<String> columns) {
    if (!allowed && standIn(member) == null && member.absence() == Member.Absence.UNKNOWN) {
      throw MappingException.within(
          "." + member.name(),
          new MappingException(
              "there is no column " + Printable.value(member.column()),
              NameSpelling.nearest(member.column(), columns)
                  + " Declare @Column(aliases = ...) if it was renamed. If it may be absent, make the field Optional or @Nullable, declare @Column(defaultValue = ...), or call allowMissingColumns() on the builder."));
    }
  }

  /** Refuses a default that does not suit its member, before any file needs it. */
  void checkDefault(Member member) {
    Decoder<Object> unused = standIn(member);
  }

  /** The declared default, or the empty Optional; null if the member has neither. */
  @Nullable Decoder<Object> standIn(Member member) {
    Object declared = member.options().defaultValue();
    if (declared == null) {
      Object empty = OptionalValues.empty(member.type().raw());
      return empty == null ? null : row -> empty;
    }
    try {
      Object first = DefaultValues.of(declared, member.type(), members);
      // Text is parsed anew for each item, unless the value is one that nobody can change.
      return first == null || Conversions.canParse(Reflection.classOf(first))
          ? row -> first
          : row -> DefaultValues.of(declared, member.type(), members);
    } catch (RuntimeException e) {
      throw MappingException.within("." + member.name(), e);
    }
  }

  /** What a constructor is given for a member that is not read. */
  Decoder<Object> unread(Member member) {
    Object zero = Boxes.zero(member.type().raw());
    Decoder<Object> standIn = standIn(member);
    return standIn != null
        ? standIn
        : member.type().required() && member.options().ignored() ? emptyOf(member) : row -> zero;
  }

  /** Kotlin's constructor takes no null for an ignored member, so it gets the nearest to one. */
  private Decoder<Object> emptyOf(Member member) {
    Class<?> raw = member.type().raw();
    String text =
        raw == String.class
            ? ""
            : Map.class.isAssignableFrom(raw)
                ? "{}"
                : raw.isArray() || Collection.class.isAssignableFrom(raw) ? "[]" : null;
    if (text == null) {
      throw MappingException.within(
          "." + member.name(),
          new MappingException(
              "the field is ignored, and the constructor needs a value for it",
              "Give it a default argument, or a nullable type."));
    }
    return row -> DefaultValues.of(text, member.type(), members);
  }

  /** What a member is when a map lacks its key, which is how a map holds a null member. */
  Decoder<Object> absentKey(Member member) {
    return allowed ? unread(member) : Objects.requireNonNullElse(standIn(member), row -> null);
  }
}
