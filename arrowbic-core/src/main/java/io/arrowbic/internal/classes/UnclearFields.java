package io.arrowbic.internal.classes;

import io.arrowbic.error.MappingException;
import io.arrowbic.internal.reflect.Implementations;
import java.lang.reflect.Field;
import java.util.Collection;

/** Refuses the fields that Jackson does not write as they are, until the user declares them. */
public final class UnclearFields {
  private UnclearFields() {}

  /** One refusal for all fields, each of which is given with its class and its reason. */
  public static MappingException refusal(Collection<String> fields) {
    return new MappingException(
        "Jackson does not write "
            + (fields.size() == 1
                ? "this field as it is, so it"
                : "these fields as they are, so they")
            + " may hold a secret: "
            + String.join("; ", fields),
        "To leave a field out, declare @Column(ignore = true). To store it in clear, declare a bare @Column, or one that has a name. On the builder, these are column(type, field, c -> c.ignore()) and column(type, field, c -> c).");
  }

  public static String describe(Field field, String doubt) {
    return Implementations.publicClass(field.getDeclaringClass()).getSimpleName()
        + "."
        + field.getName()
        + " ("
        + doubt
        + ")";
  }
}
