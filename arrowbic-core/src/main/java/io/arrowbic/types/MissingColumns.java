package io.arrowbic.types;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JavaType;
import io.arrowbic.codec.Decoder;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.lang.Boxes;
import io.arrowbic.internal.reflect.Member;
import io.arrowbic.internal.reflect.Variants;
import io.arrowbic.internal.storage.Coercion;
import io.arrowbic.internal.storage.OptionalValues;
import io.arrowbic.internal.text.Json;
import io.arrowbic.internal.text.Names;
import io.arrowbic.internal.text.Printable;
import io.arrowbic.value.ItemType;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Says what a member is read as when no column holds it.
 *
 * @param allowed whether the builder lets any column be missing
 */
record MissingColumns(boolean allowed) {
  /** Refuses a member that may not be missing. */
  void check(Member member, List<String> columns) {
    if (!allowed && standIn(member) == null && !member.isMarkedNullable()) {
      throw MappingException.within(
          "." + member.name(),
          new MappingException(
              "there is no column " + Printable.value(member.column()),
              Names.nearest(member.column(), columns)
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
      Object first = convert(declared, member.type());
      // Text is parsed anew for each item, unless the value is one that nobody can change.
      return first == null || Coercion.canParse(Variants.classOf(first))
          ? row -> first
          : row -> convert(declared, member.type());
    } catch (RuntimeException e) {
      throw MappingException.within("." + member.name(), e);
    }
  }

  /** What a constructor is given for a member that is not read. */
  Decoder<Object> unread(Member member) {
    Object zero = Boxes.zero(member.type().raw());
    return Objects.requireNonNullElse(standIn(member), row -> zero);
  }

  /** What a member is when a map lacks its key, which is how a map holds a null member. */
  Decoder<Object> absentKey(Member member) {
    return allowed ? unread(member) : Objects.requireNonNullElse(standIn(member), row -> null);
  }

  private static @Nullable Object convert(Object declared, ItemType type) {
    Class<?> box = Boxes.box(type.raw());
    if (box.isInstance(declared)) {
      return declared;
    } else if (OptionalValues.empty(box) != null) {
      Object value = convert(declared, OptionalValues.element(type));
      return value == null ? OptionalValues.empty(box) : OptionalValues.wrap(box, value);
    }
    if (!(declared instanceof String text)) {
      return Coercion.convert(declared, type);
    }
    try {
      return Coercion.canParse(box)
          ? Coercion.parse(text, box)
          : Json.MAPPER.readValue(text, javaType(type));
    } catch (JsonProcessingException | MappingException e) {
      throw new MappingException(
          "the default " + Printable.value(text) + " is not a " + type,
          "Mend it, or give the value itself with column(...) and withDefault on the builder.",
          e);
    }
  }

  private static JavaType javaType(ItemType type) {
    return type.raw().getTypeParameters().length == 0 || type.arguments().isEmpty()
        ? Json.MAPPER.constructType(type.raw())
        : Json.MAPPER
            .getTypeFactory()
            .constructParametricType(
                type.raw(),
                type.arguments().stream().map(MissingColumns::javaType).toArray(JavaType[]::new));
  }
}
