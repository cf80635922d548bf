package io.arrowbic.internal.classes;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.column.field.Extensions;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.util.Printable;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * Where Jackson gives one field, constant or variant the Java name of another, a stored name could
 * mean either. A class may come to be so later, so every Field that has a name of Jackson's is
 * marked when it is written. One of ours that is not marked is refused where it could mean either.
 *
 * @param annotated the names that annotations give
 * @param crossed those of them that are a Java name too, each with the Java name of its own member
 */
public record CrossedNames(List<String> annotated, Map<String, String> crossed) {
  public static <T> CrossedNames of(
      Collection<T> all, Function<T, String> name, Function<T, String> plainName) {
    Set<String> plain = all.stream().map(plainName).collect(Collectors.toSet());
    List<T> renamed =
        all.stream().filter(one -> !name.apply(one).equals(plainName.apply(one))).toList();
    Map<String, String> crossed = new LinkedHashMap<>();
    renamed.forEach(one -> crossed.putIfAbsent(name.apply(one), plainName.apply(one)));
    crossed.keySet().retainAll(plain);
    return new CrossedNames(renamed.stream().map(name).toList(), crossed);
  }

  /** Says in a Field's metadata whose names it has. */
  public void mark(ObjectNode metadata) {
    annotated.forEach(name -> metadata.withArray(Extensions.ANNOTATED_NAMES).add(name));
    if (!crossed.isEmpty()) {
      metadata.put(Extensions.CROSSED_NAMES, true);
    }
  }

  /** Refuses a Field with a name that is one member's in Java and another's by an annotation. */
  public void refuseUnmarked(@Nullable Field stored, Collection<String> present) {
    if (stored == null
        || !Fields.extensionName(stored).startsWith("arrowbic.")
        || Extensions.hasAnnotatedNames(stored)) {
      return;
    }
    for (String given : crossed.keySet()) {
      if (present.contains(given)) {
        throw new MappingException(
            "the stored name "
                + Printable.value(given)
                + " was written as a Java name, and Jackson's annotations give it to "
                + crossed.get(given),
            "To read by Java's names, call ignoreOtherAnnotations() on the builder. To read by the annotations, give that name in @Column(name = ...), or read a constant into a String and a variant with no class.");
      }
    }
  }
}
