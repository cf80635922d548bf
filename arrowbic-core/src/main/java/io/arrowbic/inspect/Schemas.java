package io.arrowbic.inspect;

import io.arrowbic.Arrowbic;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.util.Facades;
import java.util.Map;
import org.apache.arrow.vector.types.pojo.Field;

/** Describes the Field of some items, as an array or a reader gives it. */
public final class Schemas {
  private Schemas() {}

  /**
   * Returns the columns and their types as an indented tree, which is safe to print.
   *
   * @param item the items' Field
   * @param metadata entries to list below it
   * @return the lines that {@code arrowbic schema} prints
   */
  public static String describe(Field item, Map<String, String> metadata) {
    return SchemaText.of(Fields.toStorage(item), metadata);
  }

  /**
   * Returns the source of records, enums and sealed types that read the items.
   *
   * @param arrowbic the instance whose types and registered classes the source may refer to
   * @param item the items' Field
   * @return the text that {@code arrowbic schema --java} prints
   */
  public static String javaSource(Arrowbic arrowbic, Field item) {
    return JavaSource.of(Fields.toStorage(item), Facades.open(arrowbic));
  }
}
