package io.arrowbic.internal.storage;

import io.arrowbic.error.MappingException;
import io.arrowbic.internal.data.Extensions;
import io.arrowbic.internal.data.Fields;
import io.arrowbic.internal.kernel.Layouts;
import io.arrowbic.internal.text.Names;
import io.arrowbic.internal.text.Printable;
import java.util.List;
import java.util.function.IntPredicate;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * Checks that the tag of a sealed type's struct, which is its first column, agrees with the others.
 *
 * @param variants the names that the tag may hold
 * @param columns the names of the struct's children
 */
public record VariantTags(List<String> variants, List<String> columns) {
  /** Null unless the Field is that of a sealed type, or of a custom type that is stored as one. */
  public static @Nullable VariantTags of(Field field) {
    return switch (Fields.extensionName(field)) {
      case "" -> null;
      case Extensions.VARIANT -> {
        List<String> variants =
            Extensions.strings(Extensions.metadata(field).path(Extensions.VARIANTS));
        List<String> columns = Fields.childNames(field);
        boolean usable =
            !variants.isEmpty()
                && columns.indexOf(Extensions.TAG) == 0
                && Texts.isText(Layouts.decoded(field.getChildren().get(0)));
        yield usable ? new VariantTags(variants, columns) : null;
      }
      default -> of(Extensions.unwrap(field));
    };
  }

  /** Checks one row. The tests take the index of a column. */
  public void check(@Nullable String tag, IntPredicate isNull, IntPredicate holdsValue) {
    if (tag == null || !variants.contains(tag)) {
      throw new MappingException(
          "the sealed type has no variant " + Printable.value(tag),
          Names.nearest(String.valueOf(tag), variants));
    }
    for (int i = 1; i < columns.size(); i++) {
      boolean named = columns.get(i).equals(tag);
      if (named ? isNull.test(i) : holdsValue.test(i)) {
        throw new MappingException(
            "the variant is %s, but the column %s %s"
                .formatted(
                    Printable.value(tag),
                    Printable.value(columns.get(i)),
                    named ? "is null" : "holds a value, which would be lost"),
            "Give whole values of the sealed type.");
      }
    }
  }
}
