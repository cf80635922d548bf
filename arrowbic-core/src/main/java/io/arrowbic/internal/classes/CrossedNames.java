package io.arrowbic.internal.classes;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.column.field.Extensions;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.util.Printable;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * Where Jackson gives one field, constant or variant the Java name of another, a stored name could
 * mean either. A class may come to be so later, so every Field that has a name of Jackson's is
 * marked when it is written. One of ours that is not marked is refused where it could mean either.
 */
public final class CrossedNames {
  private CrossedNames() {}

  public static <T> boolean occurIn(
      List<T> all, Function<T, String> name, Function<T, String> plainName) {
    Set<String> plain = all.stream().map(plainName).collect(Collectors.toSet());
    return all.stream()
        .anyMatch(
            one ->
                !name.apply(one).equals(plainName.apply(one)) && plain.contains(name.apply(one)));
  }

  /** Says in a Field's metadata whose names it has. */
  public static <T> void mark(
      ObjectNode metadata, List<T> all, Function<T, String> name, Function<T, String> plainName) {
    all.stream()
        .filter(one -> !name.apply(one).equals(plainName.apply(one)))
        .forEach(one -> metadata.withArray(Extensions.ANNOTATED_NAMES).add(name.apply(one)));
    if (occurIn(all, name, plainName)) {
      metadata.put(Extensions.CROSSED_NAMES, true);
    }
  }

  /** Refuses a Field with a name that is one member's in Java and another's by an annotation. */
  public static <T> void refuseUnmarked(
      @Nullable Field stored,
      Collection<String> present,
      List<T> all,
      Function<T, String> name,
      Function<T, String> plainName) {
    if (stored == null
        || !Fields.extensionName(stored).startsWith("arrowbic.")
        || Extensions.hasAnnotatedNames(stored)) {
      return;
    }
    for (T one : all) {
      String given = name.apply(one);
      if (!given.equals(plainName.apply(one))
          && present.contains(given)
          && all.stream().map(plainName).anyMatch(given::equals)) {
        throw new MappingException(
            "the stored name "
                + Printable.value(given)
                + " was written as a Java name, and Jackson's annotations give it to "
                + plainName.apply(one),
            "To read by Java's names, call ignoreOtherAnnotations() on the builder. To read by the annotations, give that name in @Column(name = ...), or read a constant into a String and a variant with no class.");
      }
    }
  }
}
